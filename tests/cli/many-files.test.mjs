// A run over many files: what a folder gives, what the report sums up, and patches that several graphs share.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli } from "../support/cli.mjs";
import { git, repository } from "../support/git.mjs";
import { internals } from "../support/internals.mjs";
import { edit, example, folder, gitApply, tabletop, textOf, write } from "../support/project.mjs";

const GOOD = "nodes: [{id: a, path: dynamic}]\n";
const OLD = "nodes:\n  - id: a\n    custom: {source: dynamic}\n";
const BROKEN = "nodes: [{id: x, path: dynamic, inputs: {y: nobody/y}}]\n";
const WARNS = "nodes: [{id: a, path: absent.py}]\n";

const validate = (cwd, ...args) => runCli(["validate", ...args], { cwd });
const verdicts = async (cwd, ...args) =>
  (await validate(cwd, "--json", ...args)).reports().map(({ graph, errors }) => [graph, errors[0]?.detail]);

describe("a folder scan", () => {
  test("finds a dataflow in any layout, and no other YAML or JSON", () => {
    const block = "nodes:\n  - id: a\n    path: dynamic\n";
    const graphs = {
      "block.yml": block,
      "crlf.yml": block.replaceAll("\n", "\r\n"),
      "misspelt.yml": block.replace("nodes", "ndoes"),
      "quoted.yml": '{"nodes" : [{"id": "a", "path": "dynamic"}]}',
    };
    const others = {
      "cluster.yml": "kind: Cluster\nnodes:\n  - role: worker\n",
      "module.yml": `module:\n  name: m\n${block}`,
      "module-last.yml": `${block}module:\n  name: m\n`,
      "module-in-flow-style.yml": `${block}module: {name: m}\n`,
      "notes.yml": "notes:\n  - buy milk\n",
      "scene.json": '{"nodes": [{"mesh": 0}]}',
    };
    const { memoryHost, scanFolder, Workspace } = internals;
    const { found } = scanFolder(".", new Workspace(memoryHost({ ...graphs, ...others }), {}));
    expect(found.map(({ name }) => name)).toEqual(Object.keys(graphs));
  });

  test("skips what the config excludes, from any folder, but checks a file that is named", async () => {
    const cwd = folder({
      "p/graphvet.toml": 'exclude = ["tests/", "/src/*.bad.yml", "!/src/kept.bad.yml"]',
      "p/src/a.yml": GOOD,
      "p/src/a.bad.yml": BROKEN,
      "p/src/kept.bad.yml": GOOD,
      "p/src/tests/b.yml": BROKEN,
    });
    expect((await verdicts(cwd)).map(([graph]) => graph)).toEqual(["p/src/a.yml", "p/src/kept.bad.yml"]);
    const inner = join(cwd, "p/src");
    expect([(await validate(inner)).status, (await validate(inner, "tests/b.yml")).status]).toEqual([0, 1]);
    expect(await validate(inner, "tests")).toMatchObject({ status: 2, stderr: expect.stringContaining("`exclude`") });
  });

  test("reports a link to nowhere and a name that is not UTF-8, and goes on", async ({ skip }) => {
    if (process.platform !== "linux") skip();
    const cwd = folder({ "z.yml": GOOD });
    symlinkSync("absent.yaml", join(cwd, "g.yaml"));
    symlinkSync("absent", join(cwd, "notes.txt"));
    const latin1 = (name) => Buffer.concat([Buffer.from(`${cwd}/`), Buffer.from(name, "latin1")]);
    writeFileSync(latin1("caf\xE9.yml"), BROKEN);
    mkdirSync(latin1("d\xE9j\xE0"));
    const found = await verdicts(cwd);
    write(cwd, { "graphvet.toml": 'exclude = ["g.yaml", "caf*", "d*/"]' });
    const { status } = await validate(cwd);
    git(cwd, "init", "--quiet");
    // Node cannot remove these names by itself.
    git(cwd, "clean", "--force", "-d");
    expect(found).toEqual([
      ["caf\uFFFD.yml", expect.stringContaining("name is not UTF-8")],
      ["d\uFFFDj\uFFFD", expect.stringContaining("name is not UTF-8")],
      ["g.yaml", expect.stringContaining("link leads to no file")],
      ["z.yml", undefined],
    ]);
    expect(status).toBe(0);
  });

  test("reports a folder that cannot be listed, and goes on", () => {
    const { memoryHost, scanFolder, Workspace } = internals;
    const host = memoryHost({ "a/g.yml": GOOD, "locked/g.yml": GOOD, "z/g.yml": GOOD });
    const entries = (path) => (path.endsWith("/locked") ? undefined : host.entries(path));
    expect(scanFolder(".", new Workspace({ ...host, entries }, {})).found).toEqual([
      { name: "a/g.yml" },
      { name: "locked", unread: expect.objectContaining({ detail: expect.stringContaining("cannot be listed") }) },
      { name: "z/g.yml" },
    ]);
  });

  test("names a bad config below it once, and does not call the run ok", async () => {
    const cwd = folder({ "a.yml": GOOD, "p/graphvet.toml": "dora = 3", "p/a.yml": GOOD, "p/b.yml": GOOD });
    const { status, stdout, stderr } = await validate(cwd);
    expect([status, stderr.trim().split("\n").length]).toEqual([2, 1]);
    expect(stdout).toMatch(/^incomplete: a.yml$/m);
  });
});

describe("the text report", () => {
  test("shows errors only under --quiet, with the same exit status and JSON", async () => {
    const cwd = folder({ "a.yml": WARNS, "b.yml": BROKEN });
    expect(await validate(cwd, "a.yml", "--quiet")).toMatchObject({ status: 0, stdout: "ok: a.yml\n" });
    const { status, stdout } = await validate(cwd, "--quiet");
    expect([status, stdout.includes("INPUT_NO_PRODUCER"), stdout.includes("warning")]).toEqual([1, true, false]);
    expect((await validate(cwd, "a.yml", "--quiet", "--json")).json().warnings).toHaveLength(1);
  });

  test("shows a cause that graphs share once, with each place, and counts by code", async () => {
    const cwd = folder({ "a.yml": OLD, "b.yml": `${OLD}  - id: b\n    custom: {source: dynamic}\n`, "c.yml": WARNS });
    const { stdout } = await validate(cwd);
    expect(stdout.match(/^error\[/gm)).toHaveLength(1);
    expect(stdout).toContain("= also at: b.yml:3:5, and at 5:5\n");
    expect(stdout).toContain("  3 error[GRAPH_INVALID] in 2 graphs\n  1 warning[PATH_MISSING] in 1 graph\n");
  });

  test("shows a fault in a shared module once, with the graphs that use it", async () => {
    const user = "nodes: [{id: m, module: m.yml}]\n";
    const cwd = folder({ "a.yml": user, "b.yml": user, "m.yml": `module: {name: m}\n${edit(GOOD, "}", ", zzz: 1}")}` });
    const { stdout } = await validate(cwd);
    expect(stdout.match(/^error\[/gm)).toHaveLength(1);
    expect(stdout).toContain("= affects: `a.yml` and `b.yml`\n");
  });

  test("sums up the many findings of one cause, and lists them under --verbose", async () => {
    const cwd = tabletop({ "graphs/g.yaml": edit(example("expert_t0"), "id: budget-guard", "id: budget-gaurd") });
    const { errors } = (await validate(cwd, "graphs/g.yaml", "--json")).json();
    const shown = async (...flags) =>
      (await validate(cwd, "graphs/g.yaml", ...flags)).stdout.match(/^error\[|also fixes: error/gm);
    expect(errors.length).toBeGreaterThan(5);
    expect([(await shown()).length, (await shown("--verbose")).length]).toEqual([1, errors.length]);
  });

  test("gives an error the fix of its cause under --quiet, though that is a warning", async () => {
    const cwd = folder({
      "a.yml":
        "nodes:\n  - id: a\n    operator: {python: a.py, ouputs: [x]}\n  - {id: b, path: dynamic, inputs: {x: a/x}}\n",
    });
    expect((await validate(cwd)).stdout).toMatch(/warning\[FIELD_IGNORED\].*also fixes: error/s);
    expect((await validate(cwd, "--quiet")).stdout).toMatch(
      /^error\[INPUT_NO_PRODUCER\](?!.*warning).*fix: .*`outputs`/s,
    );
  });

  test("sums up what was not checked in one line, and lists it under --verbose", async () => {
    const cwd = folder({ "a.yml": WARNS });
    const [{ reason }] = (await validate(cwd, "--json")).json().unchecked;
    expect((await validate(cwd)).stdout).toMatch(/^unchecked: the .* of 1 node; `--verbose` says why\nok: /m);
    expect((await validate(cwd, "--verbose")).stdout).toContain(` of \`a\`: ${reason}\n`);
  });

  const many = (count, name, text) => Object.fromEntries(Array.from({ length: count }, (_, n) => [name(n), text]));

  test.each([
    [
      { "x/old/a.yml": OLD, "x/old/deep/b.yml": OLD, "x/[c].yml": OLD, ...many(3, (n) => `x/${n}.yml`, GOOD) },
      '"x/old/"',
    ],
    [many(9, (n) => `${n}.yml`, OLD), ":\n    dora = 0 "],
    [{ "tests/a.yml": GOOD, ...many(2, (n) => `tests/bad/${n}.yml`, BROKEN) }, 'exclude = ["tests/bad/"]'],
    [many(2, (n) => `${n}.yml`, edit(GOOD, "}", ", gpu_share: 1}")), 'allow_fields = ["gpu_share"]'],
    [
      { ...many(10, (n) => `${n}.yml`, WARNS), "graphvet.toml": 'ignore_warnings = ["ENV_UNSET"]' },
      'ignore_warnings = ["ENV_UNSET", "PATH_MISSING"]',
    ],
  ])("ends with the setting that helps most, which works as printed (%#)", async (files, setting) => {
    const cwd = folder(files);
    const { stdout } = await validate(cwd);
    expect(stdout).toContain(setting);
    write(cwd, { "graphvet.toml": /^tip: .*\n((?: {4}.*\n)+)/m.exec(stdout)[1] });
    expect((await validate(cwd, "--strict")).status).toBe(0);
  });

  test("does not take a field for a newer dora's where the project pins an old one", async () => {
    const graphs = many(2, (n) => `${n}.yml`, edit(GOOD, "}", ", gpu_share: 1}"));
    expect((await validate(folder({ ...graphs, "requirements.txt": "dora-rs==0.3.9" }))).stdout).not.toContain("tip:");
  });

  test("says a suggestion once, where it is also the hint", async () => {
    expect((await validate(folder({ "a.yml": `communication: {}\n${GOOD}` }))).stdout.match(/delete/gi)).toHaveLength(
      1,
    );
  });

  test("gives no tip for a misspelt field", async () => {
    const cwd = folder(many(3, (n) => `${n}.yml`, edit(GOOD, "}", ", ouputs: []}")));
    expect((await validate(cwd)).stdout).not.toContain("tip:");
  });
});

describe("a fix in a shared module", () => {
  const module = (header, inner) =>
    `module: {name: m, outputs: [${header}]}\nnodes:\n  - {id: inner, path: dynamic, outputs: [${inner}]}\n`;
  const reader = (output) =>
    `nodes:\n  - {id: m, module: m.yml}\n  - {id: r, path: dynamic, inputs: {x: m/${output}}}\n`;

  test("is not offered when it gives another graph of the run a new error", async () => {
    const cwd = folder({
      "m.yml": module("positon", "position"),
      "a.yml": reader("position"),
      "b.yml": reader("positon"),
    });
    const editsModule = async (...paths) =>
      (await validate(cwd, "--json", ...paths))
        .reports()[0]
        .errors.some(({ fix }) => fix?.edits.some(({ file }) => file === "m.yml"));
    expect([await editsModule("a.yml"), await editsModule("a.yml", "b.yml")]).toEqual([true, false]);
  });

  test("leaves no graph worse, whichever of two that disagree comes first", async () => {
    for (const [a, b] of [
      ["position", "positon"],
      ["positon", "position"],
    ]) {
      const cwd = folder({ "m.yml": module("positon", "position"), "a.yml": reader(a), "b.yml": reader(b) });
      const errorCounts = async () => (await validate(cwd, "--json")).reports().map(({ errors }) => errors.length);
      const before = await errorCounts();
      gitApply(cwd, (await validate(cwd, "--format", "patch")).stdout);
      expect((await errorCounts()).filter((count, index) => count > before[index])).toEqual([]);
    }
  });

  test("is printed once, with the fixes of each graph", async () => {
    const graph = edit(reader("position"), "inputs", "inptus");
    const cwd = folder({
      "m.yml": edit(module("position", "position"), "path", "paht"),
      "a.yml": graph,
      "b.yml": graph,
    });
    const { stdout, stderr } = await validate(cwd, "--format", "patch");
    gitApply(cwd, stdout);
    expect([(await validate(cwd)).status, stderr, textOf(cwd, "m.yml")]).toEqual([
      0,
      "",
      module("position", "position"),
    ]);
  });
});

describe("for a code host", () => {
  const FILES = {
    "app/flow.yml": "nodes: [{id: m, module: parts/m.yml}]\n",
    "app/parts/m.yml": "module: {name: m}\nnodes: [{id: a, path: dynamic, ouputs: []}]\n",
    "docs/README.md": "",
  };

  test("paths start at the repository's top, wherever the run starts", async () => {
    const top = repository(FILES);
    for (const [cwd, path] of [
      [join(top, "app"), "."],
      [join(top, "docs"), "../app/flow.yml"],
      [folder(), join(top, "app")],
    ]) {
      const [result] = (await validate(cwd, path, "--format", "sarif")).json().runs[0].results;
      const uris = Array.from(JSON.stringify(result).matchAll(/"uri":"(.*?)"/g), ([, uri]) => uri);
      expect(uris).toEqual(["app/parts/m.yml", "app/flow.yml", "app/parts/m.yml"]);
      expect((await validate(cwd, path, "--format", "github")).stdout).toMatch(/^::error file=app\/parts\/m.yml,/);
    }
  });

  test.each([
    [{ "graphvet.toml": "dora = 3" }, [], /graphvet.toml:1:1/, 0],
    [{}, ["--dora", "3"], /Give 0, 1, or a version/, 0],
    [{}, ["--changed-since", "HEAD"], /git repository/, 0],
    [{}, ["docs", "app"], /found no graph in the folder docs/, 1],
  ])("a run that exits 2 still writes SARIF, with the reason (%#)", async (files, args, reason, results) => {
    const { status, json } = await validate(folder({ ...FILES, ...files }), ...args, "--format", "sarif");
    const notification = { level: "error", message: { text: expect.stringMatching(reason) } };
    expect([status, json().runs[0].results.length]).toEqual([2, results]);
    expect(json().runs[0].invocations).toMatchObject([
      { executionSuccessful: false, toolExecutionNotifications: [notification] },
    ]);
  });
});
