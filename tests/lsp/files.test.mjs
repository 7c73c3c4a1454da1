// The language server between the editor's buffers and the disk.
import { chmodSync, existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editorOn, FLOW, has, MODULE, none, shareServer } from "../support/editor.mjs";
import { edit, folder, tabletop, textOf, write } from "../support/project.mjs";

const BOM = "\uFEFF";
const FILES = { "flow.yml": FLOW, "mods/eyes.yml": MODULE };
const SCRIPT_FLOW = "nodes:\n  - {id: a, path: new/deep/p.py}\n";

const sharedEditorOn = shareServer();

test("a finding goes when another program creates the file, and comes back when it is deleted", async () => {
  const editor = await sharedEditorOn({ "g.yml": SCRIPT_FLOW });
  await editor.open("g.yml");
  await editor.diagnostics("g.yml", has("PATH_MISSING"));
  write(editor.root, { "new/deep/p.py": "" });
  await editor.diagnostics("g.yml", none);
  rmSync(join(editor.root, "new"), { recursive: true });
  await editor.diagnostics("g.yml", has("PATH_MISSING"));
});

test("a bad config that is repaired on disk is noticed", async () => {
  const editor = await sharedEditorOn({ ...FILES, "graphvet.toml": "dorra = 1" });
  await editor.open("flow.yml");
  expect(await editor.diagnostics("flow.yml")).toMatchObject([{ message: expect.stringContaining("not checked") }]);
  write(editor.root, { "graphvet.toml": "dora  = 1" });
  await editor.diagnostics("flow.yml", none);
});

test("a buffer with no file behind it counts as a file while it is open", async () => {
  const editor = await sharedEditorOn({ "g.yml": SCRIPT_FLOW });
  await editor.open("g.yml");
  await editor.diagnostics("g.yml", has("PATH_MISSING"));
  await editor.open("new/deep/p.py", "");
  await editor.diagnostics("g.yml", none);
  await editor.close("new/deep/p.py");
  await editor.diagnostics("g.yml", has("PATH_MISSING"));
});

test.each([
  ["registry/manifests/pose-lookup.yaml", "id: [", (found) => found[0]?.code === "GRAPH_INVALID"],
  ["graphvet.toml", "[dataflow]\nguard = 'other'", has("MOTION_UNGATED")],
])("a graph is checked against the unsaved text of %s", async (name, text, isAwaited) => {
  const editor = await sharedEditorOn(tabletop());
  await editor.open("graphs/expert_t0.yaml");
  await editor.diagnostics("graphs/expert_t0.yaml", none);
  await editor.open(name, text);
  await editor.diagnostics("graphs/expert_t0.yaml", isAwaited);
  await editor.close(name);
  await editor.diagnostics("graphs/expert_t0.yaml", none);
});

test.each(["flow.yml", "mods/eyes.yml"])(
  "a fix into an unsaved module is made on its buffer, from %s",
  async (from) => {
    const editor = await sharedEditorOn({
      ...FILES,
      "mods/eyes.yml": edit(MODULE, "outputs: [image, raw]", "outptus: [image, raw]"),
    });
    await editor.open("flow.yml");
    await editor.open("mods/eyes.yml");
    const start = { line: 0, character: 0 };
    await editor.change("mods/eyes.yml", { range: { start, end: start }, text: "# one\n# two\n" });
    await editor.diagnostics("mods/eyes.yml", (found) => found.some(({ range }) => range.start.line === 10));
    await editor.apply((await editor.fixes(from))[0].edit);
    expect(editor.textOf("mods/eyes.yml")).toBe(`# one\n# two\n${MODULE}`);
    await editor.diagnostics("flow.yml", none);
    await editor.diagnostics("mods/eyes.yml", none);
  },
);

test("no edit is made for a closed file that has changed since the check", async () => {
  const broken = edit(MODULE, "outputs: [image, raw]", "outptus: [image, raw]");
  const editor = await sharedEditorOn({ ...FILES, "mods/eyes.yml": broken });
  await editor.open("flow.yml");
  expect(await editor.fixes("flow.yml")).toHaveLength(1);
  write(editor.root, { "mods/eyes.yml": `# moved\n${broken}` });
  for (const { edit } of await editor.fixes("flow.yml")) await editor.apply(edit);
  expect([`# moved\n${broken}`, `# moved\n${MODULE}`]).toContain(editor.textOf("mods/eyes.yml"));
});

test("a byte order mark in a buffer is a column", async () => {
  const good = `${BOM}nodes: [{id: a, path: dynamic}]\n`;
  const editor = await sharedEditorOn({});
  await editor.open("g.yml", edit(good, "nodes", "nodse"));
  await editor.apply((await editor.fixes("g.yml"))[0].edit);
  expect(editor.textOf("g.yml")).toBe(good);
  await editor.apply(await editor.at("rename", "g.yml", "a‸, path", { newName: "b" }));
  expect(editor.textOf("g.yml")).toBe(edit(good, "id: a", "id: b"));
});

test("the first line of a closed file with a byte order mark is not edited", async () => {
  const module = `${BOM}{module: {name: m, outputs: [x]}, nodes: [{id: a, path: dynamic, outputs: [x]}]}`;
  const editor = await sharedEditorOn({
    "m.yml": module,
    "g.yml": "nodes:\n  - {id: m, module: m.yml}\n  - {id: b, path: dynamic, inputs: {x: m/x}}\n",
  });
  await editor.open("g.yml");
  await expect(editor.at("rename", "g.yml", "m/‸x", { newName: "y" })).rejects.toThrow(/Open it/);
  await editor.open("m.yml");
  await editor.apply(await editor.at("rename", "g.yml", "m/‸x", { newName: "y" }));
  expect(editor.textOf("m.yml")).toBe(module.slice(1).replaceAll("[x]", "[y]"));
});

test("an edit past the end of the text leaves the server's copy right", async () => {
  const editor = await sharedEditorOn({});
  await editor.open("g.yml", "nodes:\n");
  const at = (line, character) => ({ start: { line, character }, end: { line, character } });
  await editor.change(
    "g.yml",
    { range: at(50, 3), text: "  - id: a\n    path: dynamic\n" },
    { range: at(1, 99), text: "b" },
  );
  expect(await editor.request("textDocument/documentSymbol", "g.yml")).toMatchObject([{ name: "ab" }]);
});

test("in a project that was opened through a link, places keep the link", async () => {
  const link = join(folder(), "link");
  symlinkSync(folder(FILES), link);
  const editor = await sharedEditorOn(link);
  await editor.open("flow.yml");
  expect(await editor.at("definition", "flow.yml", "left/‸image")).toMatchObject({
    uri: editor.uriOf("mods/eyes.yml"),
  });
  await editor.open("mods/eyes.yml", edit(MODULE, "cam/raw", "cam/none"));
  await editor.diagnostics("flow.yml", has("INPUT_NO_PRODUCER"));
});

test.each([
  [true, true],
  [false, false],
])("with trusted: %s, that the project's Python is started is %s", async (trusted, isStarted) => {
  const root = tabletop({ "env/bin/python3": '#!/bin/sh\ntouch "$0.ran"\n' });
  chmodSync(join(root, "env/bin/python3"), 0o755);
  const editor = await editorOn(root, { args: ["--python", "env"], initializationOptions: { trusted } });
  await editor.open("graphs/t.yaml", `${textOf(root, "graphs/expert_t0.yaml")}  - {id: neural-locator, path: x}\n`);
  await editor.diagnostics("graphs/t.yaml");
  expect(existsSync(join(root, "env/bin/python3.ran"))).toBe(isStarted);
});
