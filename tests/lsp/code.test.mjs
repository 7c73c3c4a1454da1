// Navigation and completion in a project without a registry, where the nodes' code tells what they have.
import { expect, test } from "vitest";
import { editorOn, FLOW, has, MODULE, none, shareServer } from "../support/editor.mjs";
import { edit } from "../support/project.mjs";

const CAMERA = `import os
from dora import Node

node = Node()
width = os.getenv("WIDTH", "640")
device = os.getenv("DEVICE", "0")
for event in node:
    if event["id"] == "tick":
        node.send_output("image", b"")  # \`\`\` ![x](y)
    elif event["id"] == "zoom":
        node.send_output("depth", b"")
`;
const GRAPH = `nodes:
  - id: camera
    path: camera.py
    env:
      WIDTH: 320
    inputs:
      tick: dora/timer/millis/100
    outputs:
      - image
  - id: plot
    path: dynamic
    inputs:
      frame: camera/image
`;
const FILES = { "g.yml": GRAPH, "camera.py": CAMERA, "flow.yml": FLOW, "mods/eyes.yml": MODULE };

const sharedEditorOn = shareServer();

async function opened(name = "g.yml", options) {
  const editor = await (options ? editorOn(FILES, options) : sharedEditorOn(FILES));
  await editor.open(name);
  return editor;
}

test.each([
  ["g.yml", "cam‸era.py", "camera.py", 1],
  ["g.yml", "id: cam‸era", "camera.py", 1],
  ["g.yml", "ti‸ck:", "camera.py", 8],
  ["g.yml", "- im‸age", "camera.py", 9],
  ["g.yml", "WID‸TH", "camera.py", 5],
  ["g.yml", "cam‸era/image", "g.yml", 2],
  ["flow.yml", "mods/‸eyes", "mods/eyes.yml", 1],
  ["flow.yml", "info/‸cam", "flow.yml", 5],
  ["mods/eyes.yml", "_mod/‸wake", "mods/eyes.yml", 3],
])("in %s, the definition of %s is in %s on line %i", async (name, marked, target, line) => {
  const editor = await opened(name);
  expect(await editor.at("definition", name, marked)).toMatchObject({
    uri: editor.uriOf(target),
    range: { start: { line: line - 1 } },
  });
});

test("hover shows the line of code, which stays text in Markdown", async () => {
  const plain = await opened();
  expect((await plain.at("hover", "g.yml", "ti‸ck:")).contents.value).toContain(
    'handled at camera.py:8\nif event["id"] == "tick":',
  );
  const rich = await opened("g.yml", { capabilities: { textDocument: { hover: { contentFormat: ["markdown"] } } } });
  expect((await rich.at("hover", "g.yml", "camera/‸image")).contents.value).toContain(
    '````python\nnode.send_output("image", b"")  # ``` ![x](y)\n````',
  );
});

test("unsaved code is what the graph is checked against, and where definitions lead", async () => {
  const editor = await opened();
  await editor.diagnostics("g.yml", none);
  await editor.open("camera.py", `\n\n${edit(CAMERA, '"image"', '"picture"')}`);
  await editor.diagnostics("g.yml", has("OUTPUT_NEVER_SENT"));
  expect(await editor.at("definition", "g.yml", "ti‸ck:")).toMatchObject({ range: { start: { line: 9 } } });
});

async function completions(name, marked, context) {
  const editor = await opened(name);
  await editor.change(name, { text: marked.replace("‸", "") });
  return (await editor.at("completion", name, marked, { context })).map(({ textEdit }) => textEdit.newText);
}

test.each([
  ["an output that the code sends", edit(GRAPH, "- image\n", "- image\n      - ‸\n"), ["depth"]],
  ["an output directly after its dash", edit(GRAPH, "- image\n", "- image\n      -‸\n"), [" depth"]],
  ["an input that the code handles", edit(GRAPH, "      tick:", "      z‸\n      tick:"), ["zoom: "]],
  ["a variable that the code reads", edit(GRAPH, "320\n", "320\n      ‸\n"), ["DEVICE: "]],
  ["the first variable", edit(GRAPH, "WIDTH: 320", "‸"), ["WIDTH: ", "DEVICE: "]],
  [
    "an input's fields",
    edit(GRAPH, "camera/image", "{source: camera/image, queue_size: 1, ‸}"),
    ["queue_policy", "input_timeout"],
  ],
  ["a field's values", `${GRAPH}    restart_policy: ‸\n`, ["never", "on-failure", "always"]],
  ["nothing in a comment", `${GRAPH}    # pa‸\n`, []],
])("completion offers %s", async (_, marked, texts) => {
  expect(await completions("g.yml", marked)).toEqual(texts);
});

test("completion offers the fields that fit, but not while the user indents", async () => {
  const ofNode = await completions("g.yml", `${GRAPH}    ‸\n`);
  expect(ofNode).toEqual(expect.arrayContaining(["outputs: ", "build: ", "env: "]));
  for (const unfit of ["id: ", "inputs: ", "operator: ", "params: "]) expect(ofNode).not.toContain(unfit);
  expect(await completions("g.yml", `${GRAPH}str‸\n`)).toContain("strict_types: ");
  expect(await completions("g.yml", `${GRAPH}    ‸\n`, { triggerKind: 2, triggerCharacter: " " })).toEqual([]);
});

test("completion spells a source as its own file must", async () => {
  const timer = "dora/timer/millis/100";
  expect(await completions("flow.yml", edit(FLOW, "left/image", "‸"))).toEqual(["cam/image", "left/image", timer]);
  expect(await completions("mods/eyes.yml", edit(MODULE, "cam/raw", "‸"))).toEqual([
    "cam/image",
    "cam/raw",
    "_mod/wake",
    timer,
  ]);
});
