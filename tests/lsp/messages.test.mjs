// What the editor shows of the messages on a port.
import { expect, test } from "vitest";
import { editorOn } from "../support/editor.mjs";
import { projectOf, py, TIMER } from "../support/messages.mjs";

const CAMERA = py(`node.send_output("a_label", pa.array(["cat"]))
node.send_output("b_raw", library.x(), library.x())
node.send_output("c_image", pa.array(library.x(), pa.uint8()), {"width": 2, "height": 1})`);
const FILES = projectOf({
  camera: [CAMERA, { tick: TIMER }, ["a_label", "b_raw", "c_image"]],
  viewer: [py('x = value.to_numpy().reshape(metadata["width"])'), { frame: "camera/c_image" }],
});

test("hover gives the type and the keys, and completion offers what fits first and what cannot last", async () => {
  const editor = await editorOn(FILES);
  const text = FILES["flow.yml"];
  await editor.open("flow.yml");
  for (const marked of [text.replace("- c_image", "- c_‸image"), text.replace("frame:", "fr‸ame:")]) {
    const { contents } = await editor.at("hover", "flow.yml", marked);
    expect(contents.value).toMatch(/sends uint8.*metadata \{height, width\}/);
  }
  const marked = text.replace("camera/c_image", "‸");
  await editor.change("flow.yml", { text: marked.replace("‸", "") });
  const offers = await editor.at("completion", "flow.yml", marked);
  const sorted = offers.toSorted((a, b) => a.sortText.localeCompare(b.sortText));
  expect(sorted.filter(({ label }) => label.startsWith("camera")).map(({ label, detail }) => [label, detail])).toEqual([
    ["camera/c_image", "uint8 {height, width}"],
    ["camera/b_raw", undefined],
    ["camera/a_label", "string"],
  ]);
});
