import { expect, test } from "vitest";
import { textIn } from "../../bench/lsp-client.mjs";
import { FLOW, MODULE, none, shareServer } from "../support/editor.mjs";
import { CAMPAIGN, edit, example, tabletop } from "../support/project.mjs";

const OTHER = "nodes:\n  - {id: e, module: mods/eyes.yml, inputs: {wake: e/image}}\n";
const FILES = { "flow.yml": FLOW, "mods/eyes.yml": MODULE, "other.yml": OTHER };

const sharedEditorOn = shareServer();

/** The text of each file after a rename at `marked`. */
async function renamed(files, name, marked, newName) {
  const editor = await sharedEditorOn(files);
  await editor.open(name);
  await editor.apply(await editor.at("rename", name, marked, { newName }));
  return Object.fromEntries(Object.keys(files).map((each) => [each, editor.textOf(each)]));
}

test("a node is renamed in its readers and log sources, and a node of that name in a module is not", async () => {
  expect(await renamed(FILES, "flow.yml", '"c‸am/image"', "top")).toEqual({
    ...FILES,
    "flow.yml": edit(FLOW, "id: cam", "id: top", '"cam/', '"top/', "info/cam", "info/top"),
  });
});

test("a module's node is renamed in the full ids that name it, and so is the node that uses the module", async () => {
  expect(await renamed(FILES, "mods/eyes.yml", "id: c‸am", "eye")).toEqual({
    ...FILES,
    "flow.yml": edit(FLOW, "left.cam", "left.eye"),
    "mods/eyes.yml": edit(MODULE, "id: cam", "id: eye", "cam/raw", "eye/raw"),
  });
  expect((await renamed(FILES, "flow.yml", "le‸ft.cam", "l"))["flow.yml"]).toBe(FLOW.replaceAll("left", "l"));
});

test.each([
  ["flow.yml", "left/im‸age"],
  ["mods/eyes.yml", "outputs: [im‸age]"],
  ["mods/eyes.yml", "[im‸age, raw]"],
])("a module's output is renamed in each graph that uses the module, from %s at %s", async (name, marked) => {
  expect(await renamed(FILES, name, marked, "frame")).toEqual({
    "flow.yml": edit(FLOW, "left/image", "left/frame"),
    "mods/eyes.yml": MODULE.replaceAll("image", "frame"),
    "other.yml": edit(OTHER, "e/image", "e/frame"),
  });
});

test("a module's input is renamed in each binding", async () => {
  const expected = Object.entries(FILES).map(([name, text]) => [name, text.replaceAll("wake", "go")]);
  expect(await renamed(FILES, "flow.yml", "wa‸ke", "go")).toEqual(Object.fromEntries(expected));
});

test("an output is renamed wherever its node describes it, and is quoted where it must be", async () => {
  const text = `nodes:
  - id: a
    path: dynamic
    outputs: [log, x]
    output_types: {log: std/core/v1/String}
    send_stdout_as: log
    env:
      WALL_OUTPUTS: x,log
      MODE: log
  - id: r
    operators: [{id: op, python: op.py, inputs: {log: a/log}, outputs: [log]}]
  - {id: b, path: dynamic, inputs: {log: r/op/log}}
`;
  expect((await renamed({ "g.yml": text }, "g.yml", "a/l‸og", "1"))["g.yml"]).toBe(
    edit(text, "[log,", "['1',", "{log: std", "{'1': std", "as: log", "as: '1'", "x,log", "x,1", "a/log", "a/1"),
  );
  expect((await renamed({ "g.yml": text }, "g.yml", "op/l‸og", "z"))["g.yml"]).toBe(
    edit(text, "[log]", "[z]", "op/log", "op/z"),
  );
});

test("a rename changes the env values that name the node, and says what it leaves", async () => {
  const text = "nodes:\n  - {id: so101, path: dynamic, env: {ROBOT_TYPE: so101, PEER_NODES: 'x, so101'}}\n";
  const editor = await sharedEditorOn({ "g.yml": text });
  await editor.open("g.yml");
  await editor.apply(await editor.at("rename", "g.yml", "id: ‸so101", { newName: "arm" }));
  expect(editor.textOf("g.yml")).toBe(edit(text, "id: so101", "id: arm", "x, so101", "x, arm"));
  expect(editor.messages).toEqual([expect.stringMatching(/The code is not edited.*ROBOT_TYPE/)]);
});

test("a rename keeps the lockstep env in step", async () => {
  const editor = await sharedEditorOn(tabletop());
  const text = example("expert_t0");
  expect(text).toContain("AISLE_TURN_NODE: pose-lookup");
  await editor.open("graphs/t.yaml", text);
  await editor.apply(await editor.at("rename", "graphs/t.yaml", "id: pose‸-lookup", { newName: "finder" }));
  expect(editor.textOf("graphs/t.yaml")).toBe(text.replaceAll("pose-lookup", "finder"));
});

test("an alias follows its anchor, and is written out when the anchor is something else", async () => {
  const node = (fields) => `nodes:\n  - {path: dynamic, ${fields}}\n`;
  const rename = async (fields, marked) => (await renamed({ "g.yml": node(fields) }, "g.yml", marked, "b"))["g.yml"];
  expect(await rename("id: &n a, env: {MY_NODE: *n }", "&n ‸a")).toBe(node("id: &n b, env: {MY_NODE: *n }"));
  expect(await rename("name: &n a, id: *n ", "*‸n")).toBe(node("name: &n a, id: b "));
});

test("one of two nodes with one id can be renamed, with its own readers", async () => {
  const text = `nodes:
  - {id: a, path: dynamic, outputs: [x]}
  - {id: a, path: dynamic, outputs: [y]}
  - {id: c, path: dynamic, inputs: {x: a/x, y: a/y}}
`;
  const after = await renamed({ "g.yml": text }, "g.yml", "‸a/y", "b");
  expect(after["g.yml"]).toBe(
    edit(text, "a, path: dynamic, outputs: [y", "b, path: dynamic, outputs: [y", "a/y", "b/y"),
  );
});

test.each([
  ["a name that is taken", FILES, "id: c‸am", "plot", /already named `plot`/],
  ["an invalid id", FILES, "id: c‸am", "a b", /ASCII/],
  ["dora's own id", FILES, "id: c‸am", "dora", /not `dora`/],
  [
    "a name that would capture a source",
    { ...FILES, "mods/eyes.yml": edit(MODULE, "cam/raw", "plot/x") },
    "left.c‸am",
    "plot",
    /another name means/,
  ],
  [
    "an output that another node of the module has",
    { ...FILES, "mods/eyes.yml": `${MODULE}    outputs: [level]\n` },
    "left/im‸age",
    "level",
    /another name means/,
  ],
  [
    "a name that an alias gives to something else",
    { "flow.yml": "nodes:\n  - {id: &n a, path: dynamic, outputs: [*n ]}\n" },
    "&n ‸a",
    "b",
    /another name means/,
  ],
  [
    "a name that a broken graph may use",
    { ...FILES, "other.yml": `${OTHER}  - [` },
    "left/im‸age",
    "x",
    /other.yml.*cannot be read/,
  ],
])("a rename refuses %s", async (_, files, marked, newName, reason) => {
  const editor = await sharedEditorOn(files);
  await editor.open("flow.yml");
  await expect(editor.at("rename", "flow.yml", marked, { newName })).rejects.toThrow(reason);
});

test("references cover the graphs and the module, each place once", async () => {
  const editor = await sharedEditorOn({
    ...FILES,
    "other.yml": `${OTHER}  - {id: f, module: mods/eyes.yml, inputs: {wake: e/image}}\n`,
  });
  await editor.open("flow.yml");
  const found = async (includeDeclaration) => {
    const places = await editor.at("references", "flow.yml", "left/im‸age", { context: { includeDeclaration } });
    return places
      .map(({ uri, range }) => {
        const name = uri.slice(editor.uriOf("").length + 1);
        return `${name}:${range.start.line + 1} ${textIn(editor.textOf(name), range)}`;
      })
      .sort();
  };
  const uses = ["flow.yml:11 image", "mods/eyes.yml:4 image", "other.yml:2 image", "other.yml:3 image"];
  expect(await found(false)).toEqual(uses);
  expect(await found(true)).toEqual([...uses, "mods/eyes.yml:9 image"].sort());
  expect(await editor.at("prepareRename", "flow.yml", "left.c‸am")).toMatchObject({ placeholder: "cam" });
  expect(await editor.at("prepareRename", "flow.yml", "dyn‸amic")).toBeNull();
});

test("a campaign's label is renamed in lists, comma-separated strings and the barrier", async () => {
  const text = edit(
    CAMPAIGN,
    '["read_logs", "read_commits", "read_timings"]',
    '"read_logs, read_commits,read_timings"',
  );
  const editor = await sharedEditorOn({ "c.json": text });
  await editor.open("c.json");
  expect(await editor.at("definition", "c.json", ", read_com‸mits")).toMatchObject({ range: { start: { line: 10 } } });
  await editor.apply(await editor.at("rename", "c.json", ", read_com‸mits", { newName: 'say "hi"' }));
  await editor.apply(await editor.at("rename", "c.json", '"group_label": "dia‸gnosis"', { newName: "end" }));
  expect(editor.textOf("c.json")).toBe(
    text.replaceAll("read_commits", 'say \\"hi\\"').replaceAll('"diagnosis"', '"end"'),
  );
  await editor.diagnostics("c.json", none);
});

test("the outline lists nodes with their ports, in a graph, a module and a campaign", async () => {
  const editor = await sharedEditorOn({ ...FILES, "c.json": CAMPAIGN, "ci.yml": "nodes: [{name: x}]\njobs: []\n" });
  const outline = async (name) => {
    await editor.open(name);
    const symbols = await editor.request("textDocument/documentSymbol", name);
    return symbols.map(({ name, children }) => [name, ...children.map((port) => port.name)].join(" "));
  };
  expect(await outline("flow.yml")).toEqual(["left wake", "cam image", "plot a b c d"]);
  expect(await outline("mods/eyes.yml")).toEqual(["cam tick image raw", "meter raw"]);
  expect(await outline("c.json")).toContain("diagnosis");
  expect(await outline("ci.yml")).toEqual([]);
});

test("a module whose header is misspelt is still renamed with its users", async () => {
  const files = { ...FILES, "mods/eyes.yml": edit(MODULE, "module:", "modue:") };
  expect((await renamed(files, "mods/eyes.yml", "id: c‸am", "eye"))["flow.yml"]).toContain("left.eye/raw");
});
