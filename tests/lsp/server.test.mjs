import { spawn } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import {
  createProtocolConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CLI } from "../support/cli.mjs";
import { CAMPAIGN, edit, TABLETOP, tabletop, textOf, write } from "../support/project.mjs";

const T0 = textOf(TABLETOP, "graphs", "expert_t0.yaml");

const waiting = new Map();
let server;
let connection;

beforeAll(async () => {
  server = spawn(process.execPath, [CLI, "lsp", "--stdio"], { cwd: tmpdir() });
  connection = createProtocolConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
  connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) =>
    waiting.get(uri)?.(diagnostics),
  );
  connection.listen();
  await connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
  await connection.sendNotification("initialized", {});
  return () => server.kill();
});

/** A project of the test's own, in the one server. */
function editor() {
  const root = tabletop();
  const uriOf = (name) => pathToFileURL(join(root, name)).href;
  const textDocument = { uri: uriOf("graphs/test.yaml") };
  const after = (method, params, uri = textDocument.uri) => {
    const published = new Promise((resolve) => waiting.set(uri, resolve));
    return connection.sendNotification(method, params).then(() => published);
  };
  let version = 0;
  const open = (text, uri = textDocument.uri) => {
    onTestFinished(() => after("textDocument/didClose", { textDocument: { uri } }, uri));
    return after("textDocument/didOpen", { textDocument: { uri, languageId: "yaml", version: ++version, text } }, uri);
  };
  const type = (text) =>
    after("textDocument/didChange", {
      textDocument: { ...textDocument, version: ++version },
      contentChanges: [{ text }],
    });
  /** Types a text with `‸` for the cursor, and asks there. */
  const ask = async (method, marked) => {
    const text = marked.replace("‸", "");
    await type(text);
    const position = TextDocument.create("", "", 0, text).positionAt(marked.indexOf("‸"));
    return connection.sendRequest(`textDocument/${method}`, { textDocument, position });
  };
  return { root, textDocument, uriOf, after, open, type, ask };
}

test("a suggestion is a quick fix that is not preferred, and no part of fix-all", async () => {
  const { open, textDocument } = editor();
  const [{ range }] = (await open(edit(T0, "pose_lookup.py", "../registry/schema/schemas.toml"))).filter(
    ({ code }) => code === "PATH_MANIFEST_MISMATCH",
  );
  const ask = (only) =>
    connection.sendRequest("textDocument/codeAction", { textDocument, range, context: { diagnostics: [], only } });
  expect(await ask(["quickfix"])).toMatchObject([
    { isPreferred: false, title: expect.stringContaining("pose_lookup.py") },
  ]);
  expect(await ask(["source.fixAll"])).toEqual([]);
});

test("findings come as you type, and a quick fix mends them", async () => {
  const { open, type, textDocument } = editor();
  expect(await open(T0)).toEqual([]);
  const broken = edit(T0, "id: pose-lookup", "id: pose-lokup # 🦾");
  const [diagnostic] = await type(broken);
  expect(diagnostic).toMatchObject({
    code: "MANIFEST_MISSING",
    severity: 1,
    range: { start: { line: 48, character: 8 } },
  });
  const actions = await connection.sendRequest("textDocument/codeAction", {
    textDocument,
    range: diagnostic.range,
    context: { diagnostics: [] },
  });
  expect(actions).toMatchObject([{ isPreferred: true }]);
  expect(
    await type(
      TextDocument.applyEdits(TextDocument.create("", "", 0, broken), actions[0].edit.changes[textDocument.uri]),
    ),
  ).toEqual([]);
});

test.each([
  [
    "an id",
    `${T0}  - id: c‸`,
    ["arm-driver", "camera", "color-locator", "mask-locator", "neural-locator", "recorder", "scripted-user"],
  ],
  ["a port", edit(T0, "      target: pose-lookup/target", "      ta‸"), ["target"]],
  ["an output", edit(T0, "[verdict, turn_done]", "[verdict, turn_done, ‸"), ["snapshot"]],
  ["a source of the right schema", edit(T0, "pose-lookup/target", "‸"), ["pose-lookup/target"]],
  [
    "a motion source, only from the guard",
    edit(T0, "budget-guard/joint_cmd_safe", "‸"),
    ["budget-guard/joint_cmd_safe"],
  ],
  ["a clock source", edit(T0, "{source: turn-barrier/turn,", "{source: tu‸,"), ["turn-barrier/turn"]],
  ["a timer", edit(T0, "dora/timer/millis/1000", "‸"), ["dora/timer/millis/1000"]],
  ["no oracle for a node that is no verifier", `${T0}  - id: recorder\n    inputs:\n      snapshot: ‸\n`, []],
])("completion offers %s", async (_, marked, labels) => {
  const { open, ask } = editor();
  await open(T0);
  expect((await ask("completion", marked)).map(({ label }) => label)).toEqual(labels);
});

test("hover gives a port's schema and rate, and definitions lead to producers and manifests", async () => {
  const { open, ask, uriOf, textDocument } = editor();
  await open(T0);
  expect((await ask("hover", edit(T0, "      target:", "      tar‸get:"))).contents.value).toMatch(
    /schema target_pose, 25 Hz/,
  );
  expect(await ask("definition", edit(T0, "pose-lookup/target", "pose-‸lookup/target"))).toMatchObject({
    uri: textDocument.uri,
    range: { start: { line: 48 } },
  });
  expect((await ask("definition", edit(T0, "id: pose-lookup", "id: pose‸-lookup"))).uri).toBe(
    uriOf("registry/manifests/pose-lookup.yaml"),
  );
});

test("a saved manifest or config revalidates, and neither can end the server", async () => {
  const { root, open, after, uriOf } = editor();
  await open(T0);
  const save = (name, text) => {
    write(root, { [name]: text });
    return after("textDocument/didSave", { textDocument: { uri: uriOf(name) } });
  };
  expect(await save("graphvet.toml", "gaurd = 1")).toMatchObject([{ message: expect.stringContaining("unknown key") }]);
  expect(await save("graphvet.toml", "")).toEqual([]);
  expect(await save("registry/manifests/camera.yaml", "id: [")).toMatchObject([
    { code: "GRAPH_INVALID", message: expect.stringContaining("camera.yaml") },
  ]);
});

test("other files get no findings, and bad input ends nothing", async () => {
  const { open, type, uriOf } = editor();
  expect(await open("jobs: [", uriOf("ci.yml"))).toEqual([]);
  expect(await open("{", uriOf("package.json"))).toEqual([]);
  expect(await open(edit(CAMPAIGN, '"workers": 3', '"workers": 30'), uriOf("c.json"))).toMatchObject([
    { code: "VR005" },
  ]);
  expect(await open("nodes:\n  - id: 'half")).toMatchObject([{ code: "GRAPH_INVALID" }]);
  await expect(connection.sendRequest("textDocument/hover", { nonsense: true })).rejects.toThrow();
  server.stdin.write("Content-Length: 5\r\n\r\n{{{{{");
  expect(await type(T0)).toEqual([]);
});
