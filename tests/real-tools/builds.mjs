// Runs each case's `build` with the real tool, offline and as dora would, and compares that with our verdict from before.
// `npm run test:tools` runs it. It needs cargo, cmake, gcc, make, uv and a Python on PATH.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, describe, test } from "node:test";
import { load } from "js-yaml";
import { CASES, graphOf, titleOf, verdictOf } from "./cases.mjs";

const HOME = realpathSync(mkdtempSync(join(tmpdir(), "graphvet-tools-")));
after(() => rmSync(HOME, { recursive: true }));

// A variable that moves a tool's results would change both sides of the comparison.
for (const name of Object.keys(process.env))
  if (/^(CARGO_(BUILD|TARGET)_|UV_|VIRTUAL_ENV|CONDA_PREFIX)/.test(name)) delete process.env[name];
Object.assign(process.env, { CARGO_NET_OFFLINE: "true", UV_OFFLINE: "1", UV_CACHE_DIR: join(HOME, "uv-cache") });
const { createValidator, describeFile } = await import("../../dist/index.mjs");

function run(words, cwd) {
  const result = spawnSync(words[0], words.slice(1), { cwd, encoding: "utf8" });
  if (result.error) throw new Error(`cannot run ${words[0]}: ${result.error.message}`);
  return result;
}

/** `fails`, `absent` or `made`, with what the program printed. */
function build(graph) {
  const cwd = dirname(graph);
  const [node] = load(readFileSync(graph, "utf8")).nodes;
  const { build: lines = "", path, args = "", "shared-library": library } = node.operator ?? node;
  for (const line of lines.split("\n").filter(Boolean)) {
    const { status, stderr } = run(line.split(" "), cwd);
    if (status !== 0) return { outcome: "fails", printed: stderr };
  }
  const program = library
    ? resolve(cwd, library.replace(/[^/]+$/, "lib$&.so"))
    : path === "uv"
      ? path
      : resolve(cwd, path);
  if (program !== "uv" && !existsSync(program)) return { outcome: "absent" };
  if (library) return { outcome: "made" };
  const { status, stdout, stderr } = run([program, ...args.split(" ").filter(Boolean)], cwd);
  return status === 0 ? { outcome: "made", printed: stdout.trim() } : { outcome: "absent", printed: stderr };
}

function compare(files, wanted) {
  const root = mkdtempSync(join(HOME, "case-"));
  const name = join(wanted.from ?? ".", "flow.yml");
  for (const [path, text] of Object.entries({ "graphvet.toml": "", ...files, [name]: graphOf(wanted) })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text.replaceAll("@FILE@", path));
  }
  const validator = createValidator({ cwd: root });
  const report = validator.validateFile(name);
  const sources = Object.keys(describeFile(name, { cwd: root }).files);
  const patch = validator.patch(name);

  const { outcome, printed } = build(join(root, name));
  assert.equal(outcome, wanted.is, `the tool disagrees with the case\n${printed ?? ""}`);
  assert.equal(verdictOf(report), outcome, `graphvet disagrees with the tool\n${JSON.stringify(report.warnings)}`);
  // Each program prints the name of its source file.
  if (outcome === "made" && printed && !wanted.isUnread)
    assert.ok(sources.includes(printed), `${printed} is not among ${sources}`);
  assert.equal(patch !== "", wanted.isFixed === true, `the patch is ${patch || "empty"}`);
  if (!patch) return;
  assert.equal(spawnSync("git", ["apply"], { cwd: root, input: patch }).status, 0);
  assert.equal(build(join(root, name)).outcome, "made", `the patched graph does not work\n${patch}`);
}

for (const [title, { files, cases }] of Object.entries(CASES)) {
  describe(title, () => {
    for (const wanted of cases) test(titleOf(wanted), () => compare({ ...files, ...wanted.files }, wanted));
  });
}
