// Where `graphvet graph` reads from, and what it will write to.
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, spawnCli } from "../support/cli.mjs";
import { folder, textOf } from "../support/project.mjs";

const FILES = {
  "flow.yml": "nodes:\n  - {id: a, path: node.py}\n  - {id: b, path: bin/tool}\n  - {id: m, module: part.txt}\n",
  "node.py": "pass\n",
  "bin/tool": "#!/bin/sh\n",
  "part.txt": "module: {name: m}\nnodes: [{id: c, path: dynamic}]\n",
  settings: "dora = 1\n",
};

test.each([
  [["-o", "x.dot"], /^digraph/],
  [["-o", "x.MMD"], /^flowchart/m],
  [["-o", "x"], /<svg/],
  [["-o", "x.html"], /^<!DOCTYPE html>/],
  [["-o", "x.txt", "--format", "dot"], /^digraph/],
])("%j writes that format, over an older picture", async (args, start) => {
  const cwd = folder({ ...FILES, [args[1]]: "old" });
  expect((await runCli(["graph", "flow.yml", ...args], { cwd })).status).toBe(0);
  expect(textOf(cwd, args[1])).toMatch(start);
});

test.each([
  [["-o", "x.png"], /cannot write a `.png` picture/],
  [["-o", "bin/tool"], /its check uses/],
  [["-o", "link.svg"], /its check uses/],
  [["-o", "settings", "--config", "settings"], /its check uses/],
  [["-o", "part.txt", "--format", "dot"], /its check uses/],
  [["-o", "node.py", "--format", "dot"], /its check uses/],
  [["-o", "other.py", "--format", "dot"], /may be a graph, a program/],
  [["-o", "node.py/x.dot"], /cannot write/],
])("%j is refused, and changes nothing", async (args, reason) => {
  const cwd = folder(FILES);
  symlinkSync("node.py", join(cwd, "link.svg"));
  const before = readdirSync(cwd, { recursive: true });
  const outcome = await runCli(["graph", "flow.yml", ...args], { cwd });
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
  for (const [name, text] of Object.entries(FILES)) expect(textOf(cwd, name)).toBe(text);
});

test("`-` reads stdin", async () => {
  const cwd = folder(FILES);
  const piped = spawnCli(["graph", "-", "--format", "dot", "--stdin-filename", "flow.yml"], {
    cwd,
    input: FILES["flow.yml"],
  });
  expect(piped).toMatchObject({
    status: 0,
    stdout: (await runCli(["graph", "flow.yml", "--format", "dot"], { cwd })).stdout,
  });
});
