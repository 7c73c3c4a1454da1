// Two ways to run the built command line. Both give its exit status and its output.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import v8 from "node:v8";
import { vi } from "vitest";
import { HOME, TABLETOP } from "./project.mjs";

const binOf = (name) => join(HOME, "dist", `${name}.js`);
export const CLI = binOf("graphvet");

function outcome(status, stdout, stderr) {
  const reports = () =>
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { status, stdout, stderr, reports, json: () => JSON.parse(stdout) };
}

/** In a new process, for stdin, for Node's own flags, and for what only a fresh start shows. */
export function spawnCli(args, { cwd = TABLETOP, env, bin = "graphvet", input, node = [] } = {}) {
  const options = { cwd, input, encoding: "utf8", env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [...node, binOf(bin), ...args], options);
  return outcome(status, stdout, stderr);
}

let isRunning = false;

/** In this process, which takes a tenth of the time. It borrows the process's folder, arguments, variables and output. */
export async function runCli(args, { cwd = TABLETOP, env = {}, bin = "graphvet" } = {}) {
  if (isRunning) throw new Error("await one run before the next starts");
  const { main } = createRequire(import.meta.url)("../../dist/cli-main.js");
  const [folder, argv, writeSync, variables] = [process.cwd(), process.argv, fs.writeSync, { ...process.env }];
  const output = { 1: "", 2: "" };
  process.chdir(cwd);
  process.argv = [process.execPath, binOf(bin), ...args];
  Object.assign(process.env, env);
  const spies = [
    // A command's V8 flags would stay on for the later tests.
    vi.spyOn(v8, "setFlagsFromString").mockImplementation(() => {}),
    vi.spyOn(process, "exit").mockImplementation((status) => {
      process.exitCode = status;
    }),
    vi.spyOn(fs, "writeSync").mockImplementation((descriptor, bytes, ...rest) => {
      if (!(descriptor in output)) return writeSync(descriptor, bytes, ...rest);
      output[descriptor] += bytes;
      return bytes.length;
    }),
  ];
  isRunning = true;
  try {
    await main(bin);
    return outcome(process.exitCode ?? 0, output[1], output[2]);
  } finally {
    isRunning = false;
    for (const spy of spies) spy.mockRestore();
    for (const name of Object.keys(env)) delete process.env[name];
    Object.assign(process.env, variables);
    Object.assign(process, { argv, exitCode: undefined });
    process.chdir(folder);
  }
}
