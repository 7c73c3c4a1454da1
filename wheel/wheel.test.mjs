// Builds the wheel, installs it offline, and uses it with no Node on PATH. Needs `python3` with venv and pip.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const scratch = mkdtempSync(join(tmpdir(), "graphvet wheel "));
after(() => rmSync(scratch, { recursive: true }));
const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8" }).trim();

const wheel = output(process.execPath, join(import.meta.dirname, "build.mjs"), scratch);
const bin = join(scratch, "tool", "bin");
output("python3", "-m", "venv", join(scratch, "tool"));
const before = readdirSync(bin);
output(join(bin, "python"), "-m", "pip", "install", "--quiet", "--no-index", "--disable-pip-version-check", wheel);

const cwd = join(scratch, "greenhouse");
cpSync(join(import.meta.dirname, "..", "examples", "greenhouse"), cwd, { recursive: true });
const env = { PATH: bin, GRAPHVET_CACHE_DIR: join(scratch, "cache") };
const run = (command, more) => spawnSync(command[0], command.slice(1), { cwd, env, encoding: "utf8", ...more });

test("it adds the one command", () => {
  assert.deepEqual(
    readdirSync(bin).filter((name) => !before.includes(name)),
    ["graphvet"],
  );
});

test("it checks the example, as a command and as a module", () => {
  for (const start of [["graphvet"], ["python", "-m", "graphvet"]]) {
    const { status, stdout } = run([...start, "validate", "--strict", "draft.yml"]);
    assert.match(stdout, /OUTPUT_NEVER_SENT/);
    assert.equal(status, 1);
  }
  assert.equal(run(["graphvet", "validate", "--strict", "dataflow.yml"]).status, 0);
  assert.equal(run(["graphvet", "validate", "--no-such-flag"]).status, 2);
});

test("it holds the layout engine and the fixtures", () => {
  assert.match(run(["graphvet", "graph", "dataflow.yml"]).stdout, /^<svg/);
  assert.match(run(["graphvet", "graph", "dataflow.yml", "--format", "html"]).stdout, /^<!doctype html/i);
  assert.match(run(["graphvet", "demo", "--audit"]).stdout, /status: pass/);
});

const initialize = (params) => JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params });
const EDITOR = initialize({ processId: null, rootUri: null, capabilities: {} });
const AGENT = initialize({ protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "0" } });

for (const [server, request] of [
  ["lsp", `Content-Length: ${EDITOR.length}\r\n\r\n${EDITOR}`],
  ["mcp", `${AGENT}\n`],
]) {
  test(`the ${server} server answers on stdio, and a signal reaches it`, async () => {
    const child = spawn("graphvet", [server], { cwd, env });
    child.stdin.write(request);
    let answer = "";
    while (!answer.includes("capabilities")) answer += (await once(child.stdout, "data"))[0];
    child.kill("SIGTERM");
    // Its output closes only when no process holds it open.
    assert.deepEqual(await once(child, "close"), [null, "SIGTERM"]);
  });
}

test("preflight judges the shell's Python, not the one that graphvet is installed in", () => {
  const robot = join(scratch, "robot", "bin");
  output("python3", "-m", "venv", "--without-pip", join(scratch, "robot"));
  writeFileSync(join(scratch, "lamp.py"), "import graphvet\nfrom dora import Node\nNode()\n");
  writeFileSync(join(scratch, "lamp.yml"), "nodes: [{id: lamp, path: lamp.py}]\n");
  const pythonWith = (variables) => {
    const command = [join(bin, "graphvet"), "preflight", "--json", "lamp.yml"];
    return JSON.parse(run(command, { cwd: scratch, env: { ...env, ...variables } }).stdout).machine.nodes.lamp.python;
  };
  assert.ok(pythonWith({ PATH: robot }).startsWith(robot));
  assert.ok(pythonWith({ PATH: `${bin}:${robot}` }).startsWith(bin));
  // As under uvx.
  assert.ok(pythonWith({ PATH: `${bin}:${robot}`, UV: "uv" }).startsWith(robot));
});

test("it carries Node's licence", () => {
  const site = output(join(bin, "python"), "-c", "import sysconfig; print(sysconfig.get_path('platlib'))");
  const info = readdirSync(site).find((name) => /^graphvet-.*\.dist-info$/.test(name));
  assert.match(readFileSync(join(site, info, "licenses", "NODE-LICENSE.txt"), "utf8"), /^Node\.js is licensed/);
});
