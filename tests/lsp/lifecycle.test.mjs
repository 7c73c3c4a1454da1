import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { CLI, spawnCli } from "../support/cli.mjs";
import { editorOn, FLOW } from "../support/editor.mjs";

const frame = (message) => {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  return `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
};
const INITIALIZE = { id: "init", method: "initialize", params: { processId: process.pid, capabilities: {} } };
const HOVER = {
  id: "hover",
  method: "textDocument/hover",
  params: { textDocument: { uri: "file:///g.yml" }, position: { line: 0, character: 0 } },
};
const SHUTDOWN = { id: "shutdown", method: "shutdown" };
const EXIT = { method: "exit" };
const OPEN = {
  method: "textDocument/didOpen",
  params: { textDocument: { uri: "file:///g.yml", version: 1, text: "nodes: []" } },
};

test.each([
  ["shutdown and exit", [INITIALIZE, SHUTDOWN, EXIT], ["init", "shutdown"], 0],
  ["exit alone", [INITIALIZE, EXIT, SHUTDOWN], ["init"], 1],
  ["exit before initialize", [EXIT], [], 1],
  ["no exit", [INITIALIZE, HOVER], ["init", "hover"], 1],
  ["requests before initialize", [HOVER, OPEN, SHUTDOWN, INITIALIZE], ["hover -32002", "shutdown -32002", "init"], 1],
  ["a second initialize", [INITIALIZE, { ...INITIALIZE, id: 2 }, SHUTDOWN], ["init", "2 -32600", "shutdown"], 0],
  ["a request after shutdown", [INITIALIZE, SHUTDOWN, OPEN, HOVER, EXIT], ["init", "shutdown", "hover -32600"], 0],
  ["an unknown method", [INITIALIZE, { id: "x", method: "x" }], ["init", "x -32601"], 1],
])("%s, sent at once", (_, messages, answers, status) => {
  const result = spawnCli(["lsp"], { input: messages.map(frame).join("") });
  const received = result.stdout
    .split(/Content-Length: \d+\r\n\r\n/)
    .slice(1)
    .map((body) => JSON.parse(body));
  expect(received.map(({ id, error }) => (error ? `${id} ${error.code}` : id))).toEqual(answers);
  expect(result).toMatchObject({ status, stderr: "" });
});

async function ending(args, act) {
  const server = spawn(process.execPath, [CLI, "lsp", ...args]);
  const stderr = server.stderr.toArray();
  act(server);
  const [status] = await once(server, "exit");
  return { status, stderr: (await stderr).join("") };
}

test.each([
  [
    "stops reading",
    ({ stdout, stdin }) => stdout.destroy().on("close", () => stdin.write(frame(INITIALIZE) + frame(OPEN))),
  ],
  ["closes while a check is due", ({ stdin }) => stdin.end(frame(INITIALIZE) + frame(OPEN))],
  ["closes in the middle of a message", ({ stdin }) => stdin.end(frame(INITIALIZE).slice(0, -5))],
  ["has already ended", ({ stdin }) => stdin.write(frame({ ...INITIALIZE, params: { processId: 2 ** 30 } }))],
])("the server ends quietly when the client %s", async (_, act) => {
  expect(await ending([], act)).toEqual({ status: 1, stderr: "" });
});

test("the server ends with the process that --clientProcessId names", async () => {
  expect(await ending(["--clientProcessId", `${2 ** 30}`], () => {})).toEqual({ status: 1, stderr: "" });
});

test("the server starts under Electron, as it does in VS Code", async () => {
  const editor = await editorOn({}, { node: ["--import", "data:text/javascript,process.versions.electron='37.0.0'"] });
  await editor.open("g.yml", FLOW);
  expect(await editor.diagnostics("g.yml")).not.toEqual([]);
});
