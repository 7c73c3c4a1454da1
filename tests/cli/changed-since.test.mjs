// `--changed-since`, and the recorder and the overlay that it stands on.
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli } from "../support/cli.mjs";
import { commit, git, repository } from "../support/git.mjs";
import { inMemory, internals } from "../support/internals.mjs";
import { allCodesOf, folder, TABLETOP, textOf, write } from "../support/project.mjs";

const { inspect, memoryHost, overlay, pathsIn, Workspace } = internals;

// A `dynamic` node would depend on all the project's code, in which its program is sought.
const FETCHED = "path: 'https://example.org/node'";
const MODULE = `module: {name: m}\nnodes: [{id: inner, ${FETCHED}}]\n`;
const FILES = {
  "a.yml": "nodes: [{id: a, path: nodes/a.py}]\n",
  "b.yml": "nodes: [{id: m, module: parts/m.yml}]\n",
  "c.yml": "nodes: [{id: c, path: later/c.py}]\n",
  "broken.yml": `nodes: [{id: x, ${FETCHED}, inputs: {y: nobody/y}}]\n`,
  "nodes/a.py": "",
  "parts/m.yml": MODULE,
  "README.md": "",
};

async function affected(cwd, ...args) {
  const { stdout, stderr, reports } = await runCli(["validate", "--json", "--changed-since", "HEAD", ...args], { cwd });
  expect(stderr).toBe("");
  return stdout === "" ? [] : reports().map(({ graph }) => graph);
}

describe("the recorder", () => {
  const asked = (files, name) => [...pathsIn(inMemory(files, { name }).project.recording)];

  test("notes what a check read, and nothing of another graph", () => {
    expect(asked(FILES, "b.yml")).toEqual(expect.arrayContaining(["/project/b.yml", "/project/parts/m.yml"]));
    expect(asked(FILES, "b.yml")).not.toContain("/project/nodes/a.py");
  });

  test("notes what was looked for and not found", () => {
    expect(asked(FILES, "c.yml")).toEqual(expect.arrayContaining(["/project/later/c.py", "/project/graphvet.toml"]));
  });

  test("gives the reads behind a cached value to each check that uses it", () => {
    const workspace = new Workspace(memoryHost({ ...FILES, "graphvet.toml": "dora = 0" }), {}, { singleRun: true });
    for (const name of ["a.yml", "b.yml"])
      expect(pathsIn(inspect(workspace, name).project.recording, ["read"])).toContain("/project/graphvet.toml");
  });
});

describe("the overlay", () => {
  const base = memoryHost(FILES);
  const codesOn = (host, name) => allCodesOf(inspect(new Workspace(host, {}), name).report);

  test("replaces a file's text, and leaves the host under it as it was", () => {
    const edited = overlay(base, new Map([["/project/parts/m.yml", "nodes: ["]]));
    expect([codesOn(edited, "b.yml"), codesOn(base, "b.yml")]).toEqual([["GRAPH_INVALID"], []]);
  });

  test("adds a file with its folders", () => {
    const added = overlay(base, new Map([["/project/later/c.py", ""]]));
    expect([codesOn(base, "c.yml"), codesOn(added, "c.yml")]).toEqual([["PATH_MISSING"], []]);
    expect([added.kind("/project/later"), added.list("/project/later")]).toEqual(["folder", ["c.py"]]);
    expect(added.list("/project")).toEqual([...base.list("/project"), "later"].sort());
  });
});

describe("--changed-since", () => {
  test("passes when no change reaches a graph, though one is broken", async () => {
    const cwd = repository(FILES);
    write(cwd, { "README.md": "new", "nodes/notes.txt": "", "other/x.py": "" });
    expect(await runCli(["validate", "--changed-since", "HEAD"], { cwd })).toMatchObject({
      status: 0,
      stdout: "ok: no change since HEAD affects a graph\n",
    });
  });

  test.each([
    ["an edited graph", { "a.yml": `${FILES["a.yml"]}\n` }, ["a.yml"]],
    ["a new graph", { "new.yml": FILES["a.yml"] }, ["new.yml"]],
    ["edited code", { "nodes/a.py": "pass" }, ["a.yml"]],
    ["an edited module", { "parts/m.yml": `${MODULE}\n` }, ["b.yml"]],
    ["a new file that was looked for", { "later/c.py": "" }, ["c.yml"]],
    ["a new config", { "graphvet.toml": "" }, ["a.yml", "b.yml", "broken.yml", "c.yml"]],
  ])("follows %s", async (_, files, graphs) => {
    const cwd = repository(FILES);
    write(cwd, files);
    expect(await affected(cwd)).toEqual(graphs);
  });

  test("follows deleted and renamed files, staged or committed, from any folder", async () => {
    const cwd = repository(FILES);
    git(cwd, "mv", "nodes/a.py", "nodes/moved.py");
    expect(await affected(join(cwd, "parts"), "..")).toEqual(["../a.yml"]);
    rmSync(join(cwd, "parts"), { recursive: true });
    commit(cwd);
    expect([await affected(cwd), await affected(cwd, "--changed-since", "HEAD~1")]).toEqual([[], ["a.yml", "b.yml"]]);
  });

  test("counts a staged change that the file no longer has", async () => {
    const cwd = repository(FILES);
    write(cwd, { "nodes/a.py": "pass" });
    git(cwd, "add", "nodes/a.py");
    write(cwd, { "nodes/a.py": "" });
    expect(await affected(cwd)).toEqual(["a.yml"]);
  });

  test("follows a link to the file that changed", async () => {
    const cwd = repository(FILES);
    symlinkSync("nodes", join(cwd, "linked"));
    write(cwd, { "d.yml": "nodes: [{id: a, path: linked/a.py}]\n" });
    commit(cwd);
    write(cwd, { "nodes/a.py": "pass" });
    expect(await affected(cwd)).toEqual(["a.yml", "d.yml"]);
    rmSync(join(cwd, "nodes"), { recursive: true });
    expect(await affected(cwd, "d.yml")).toEqual(["d.yml"]);
  });

  test("leaves out a graph whose check only looked past a new file", async () => {
    const cwd = repository({
      "flow.yml": "nodes: [{id: a, build: cargo build -p a, path: target/debug/a}]\n",
      "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\n',
      "src/main.rs": "fn main() {}\n",
      "examples/one.rs": "fn main() {}\n",
    });
    write(cwd, { "examples/NOTES.md": "" });
    expect(await affected(cwd)).toEqual([]);
    write(cwd, { "Cargo.toml": '[package]\nname = "b"\nversion = "0.1.0"\n' });
    expect(await affected(cwd)).toEqual(["flow.yml"]);
  });

  test("follows an edited or deleted manifest, and only the graphs that run an edited node", async () => {
    const cwd = repository({}, { from: TABLETOP });
    const graphs = ["graphs/expert_t0.yaml", "graphs/guard_only.yaml"];
    write(cwd, { "nodes/pose_lookup.py": "pass\n" });
    expect(await affected(cwd, ...graphs)).toEqual([graphs[0]]);
    commit(cwd);
    const manifest = "registry/manifests/budget-guard.yaml";
    write(cwd, { [manifest]: `${textOf(cwd, manifest)}\n` });
    expect(await affected(cwd, ...graphs)).toEqual(graphs);
    rmSync(join(cwd, manifest));
    expect(await affected(cwd, ...graphs)).toEqual(graphs);
  });

  test("reports what git cannot vouch for: an ignored file, a mistyped name, and all before the first commit", async () => {
    const cwd = repository({ ...FILES, ".gitignore": "made.yml", "made.yml": FILES["a.yml"] });
    expect(await affected(cwd, "a.yml", "made.yml", "typo.yml")).toEqual(["made.yml", "typo.yml"]);
    const fresh = folder(FILES);
    git(fresh, "init", "--quiet");
    git(fresh, "add", "--all");
    expect(await affected(fresh)).toHaveLength(4);
  });

  test("passes when the only graph was deleted", async () => {
    const cwd = repository({ "a.yml": FILES["a.yml"] });
    rmSync(join(cwd, "a.yml"));
    expect(await affected(cwd)).toEqual([]);
  });

  test.each([
    ["no-such-branch", repository, /no commit `no-such-branch`/],
    ["--all", repository, /no commit `--all`/],
    ["", repository, /no commit/],
    ["HEAD", folder, /needs a git repository/],
  ])("with %j is wrong usage, never an empty pass", async (ref, make, stderr) => {
    expect(await runCli(["validate", `--changed-since=${ref}`], { cwd: make(FILES) })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(stderr),
    });
  });
});
