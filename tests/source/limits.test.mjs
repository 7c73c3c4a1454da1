import { execFileSync } from "node:child_process";
import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chain, writeChainProject } from "../../bench/chain.mjs";
import { fuzz } from "../../bench/fuzzer.mjs";
import { validateText } from "../../dist/index.mjs";
import { spawnCli } from "../support/cli.mjs";
import { CAMPAIGN, errorsOf, folder, TABLETOP, textOf, vetted, write } from "../support/project.mjs";

const levels = (count, line) => Array.from({ length: count }, (_, level) => line(level));
const aliasBomb = `a0: &a0 [x, x]\n${levels(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join("")}`;
const moduleBomb = Object.fromEntries(
  levels(8, (n) => [
    `m${n}.yml`,
    `module: {name: m}\nnodes:\n${levels(30, (k) => `  - {id: n${k}, ${n < 7 ? `module: m${n + 1}.yml` : "path: dynamic"}}\n`).join("")}`,
  ]),
);

test.each([
  ["an alias bomb", "g.yaml", { "g.yaml": aliasBomb }, /aliases expand past the limit/],
  ["an alias loop", "g.yaml", { "g.yaml": "nodes: &a [*a]" }, /loop/],
  ["deep flow YAML", "g.yaml", { "g.yaml": "[".repeat(100_000) }, /limit of 128/],
  ["deep block YAML", "g.yaml", { "g.yaml": "- ".repeat(100_000) }, /limit of 128/],
  ["deep JSON", "g.json", { "g.json": '{"a":'.repeat(100_000) }, /limit of 128/],
  ["an empty dataflow", "g.yaml", { "g.yaml": "" }, /empty/],
  ["an empty campaign", "g.json", { "g.json": "" }, /empty/],
  ["binary bytes", "g.yaml", { "g.yaml": Buffer.from([0xff, 0xfe, 0, 0x80]) }, /as UTF-8/],
  [
    "a module bomb",
    "g.yaml",
    { "g.yaml": "nodes: [{id: m, module: m0.yml}]", ...moduleBomb },
    /modules expand past the limit/,
  ],
  ["a 100 MB file", "big.yaml", { "big.yaml": "" }, /limit of 16 MiB/],
  ["an endless id", "g.yaml", { "g.yaml": `nodes: [{id: ${"x".repeat(200_000)}}]` }, /limit of 300 characters/],
  ["too many nodes", "g.json", { "g.json": `{"nodes": [${"{},".repeat(250_000)}{}]}` }, /limit of 250000 nodes/],
  ["a FIFO", "fifo.yaml", {}, /not a regular file/],
  ["a symlink loop", "loop.yaml", {}, /loop of symbolic links/],
])("%s gets a verdict that names the cause", (_, name, files, cause) => {
  const cwd = folder(files);
  if (name === "big.yaml") truncateSync(join(cwd, name), 100e6);
  if (name === "fifo.yaml") execFileSync("mkfifo", [join(cwd, name)]);
  if (name === "loop.yaml") symlinkSync(name, join(cwd, name));
  const { status, stdout, stderr, json } = spawnCli(["validate", name, "--json"], {
    cwd,
    node: ["--max-old-space-size=1024"],
  });
  expect([status, json().ok, stderr]).toEqual([1, false, ""]);
  expect(stdout).toMatch(cause);
});

test("--max-size moves the limit, for stdin too", () => {
  const status = (size) =>
    spawnCli(["validate", "-", "--dialect", "campaign", "--max-size", size], { input: CAMPAIGN }).status;
  expect([status("100"), status("1KiB")]).toEqual([1, 0]);
});

test("a long chain needs no deep stack", () => {
  const cwd = folder();
  writeChainProject(cwd);
  write(cwd, { "graphs/chain.yaml": chain(2000) });
  // 100 KB hold about a thousand calls.
  const { status, json } = spawnCli(["validate", "graphs/chain.yaml", "--json"], { cwd, node: ["--stack-size=100"] });
  expect([status, errorsOf(json())]).toEqual([0, []]);
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a BOM", (text) => `\uFEFF${text}`],
  ["trailing spaces", (text) => text.replaceAll("\n", "  \n")],
  ["trailing tabs", (text) => text.replace(/(?<=\S)\n/g, "\t\n")],
  ["no final newline", (text) => text.trimEnd()],
])("%s changes no verdict and no place", (_, save) => {
  const draft = textOf(TABLETOP, "drafts/three_slips.yaml");
  const places = ({ errors }) => errors.map(({ code, location }) => [code, location]);
  expect(places(vetted(save(draft)))).toEqual(places(vetted(draft)));
  expect(validateText(save(CAMPAIGN), "c.json")).toEqual(validateText(CAMPAIGN, "c.json"));
});

test("mutated inputs always give a well-formed report", () => {
  expect(fuzz({ runs: 250, seed: 11 }).failures).toEqual([]);
});

test("a place in code ends before a CRLF", () => {
  const cwd = folder({ "node.py": "from .gone\r\nimport x\r\n" });
  const { warnings } = validateText("nodes: [{id: a, path: node.py}]", "flow.yml", { cwd });
  const ends = warnings.flatMap(({ related }) => related.map(({ location }) => location.end_column));
  expect(Math.max(...ends)).toBe("from .gone".length + 1);
});

test("an old block that is indented less than its key is reported", () => {
  const text = "nodes:\n  - id: a\n    custom:\n  \n   source: a.py\n      outputs: [x]\n";
  expect(errorsOf(validateText(text, "flow.yml", { cwd: folder(), dora: 1 }))).toEqual(["GRAPH_INVALID"]);
});
