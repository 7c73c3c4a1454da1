// Which files get findings, and which count as ours.
import { expect, test } from "vitest";
import { textIn } from "../../bench/lsp-client.mjs";
import { editorOn, FLOW, has, MODULE, none } from "../support/editor.mjs";
import { edit } from "../support/project.mjs";

const BROKEN = "nodes:\n  - {id: a, path: dynamic, inputs: {x: gone/y}}\n";

test("other YAML and excluded graphs get no finding, and are not listed as ours", async () => {
  const files = {
    "flow.yml": FLOW,
    "mods/eyes.yml": MODULE,
    "route.yml": "nodes: [{id: 1, x: 0.5, y: 2}]\n",
    "old/draft.yml": BROKEN,
    "graphvet.toml": 'exclude = ["old/"]\n',
  };
  const editor = await editorOn(files, { initializationOptions: { listsFiles: true } });
  const lists = [];
  editor.connection.onNotification("graphvet/files", (list) => lists.push(list));
  for (const name of Object.keys(files)) await editor.open(name);
  for (const name of Object.keys(files)) expect(await editor.diagnostics(name), name).toEqual([]);
  expect(lists.at(-1)).toEqual({ graphs: [editor.uriOf("flow.yml")], modules: [editor.uriOf("mods/eyes.yml")] });
  expect(await editor.at("prepareRename", "route.yml", "id: ‸1")).toBeNull();

  await editor.change("graphvet.toml", { text: "" });
  await editor.diagnostics("old/draft.yml", has("INPUT_NO_PRODUCER"));
  expect(lists.at(-1).graphs).toContain(editor.uriOf("old/draft.yml"));
});

test("a finding about a node's code shows in that code too, until it is fixed", async () => {
  const code = 'from dora import Node\n\nnode = Node()\nnode.send_output("imgae", b"")\n';
  const graph = `nodes:
  - {id: camera, path: camera.py, outputs: [image]}
  - {id: plot, path: dynamic, inputs: {image: camera/image}}
`;
  const editor = await editorOn({ "g.yml": graph, "camera.py": code });
  await editor.open("camera.py");
  await editor.open("g.yml");
  const [shown, ...others] = await editor.diagnostics("camera.py", has("OUTPUT_NEVER_SENT"));
  expect([textIn(code, shown.range), others]).toEqual([expect.stringContaining("imgae"), []]);
  expect(shown.message).toMatch(/^g\.yml:2: /);
  expect(shown.relatedInformation[0].location.uri).toBe(editor.uriOf("g.yml"));
  await editor.change("camera.py", { text: edit(code, "imgae", "image") });
  await editor.diagnostics("camera.py", none);
});
