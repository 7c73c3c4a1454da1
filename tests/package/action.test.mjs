// Runs the steps of action.yml as a runner would.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { load } from "js-yaml";
import { beforeAll, expect, test } from "vitest";
import { folder, HOME, textOf, write } from "../support/project.mjs";

const ACTION = load(textOf(HOME, "action.yml"));
const [BUILD, ...CHECK] = ACTION.runs.steps;
const GOOD = "nodes:\n  - {id: a, path: dynamic}\n";
const WARNED = "nodes:\n  - {id: a, path: gone.py}\n";
const BAD = "nodes:\n  - {id: a, path: dynamic, inputs: {x: gone/y}}\n";
let actionPath;

function runSteps(steps, workspace, given = {}) {
  const expand = (text) =>
    text.replace(/\$\{\{ inputs\.([\w-]+) \}\}/g, (_, name) => given[name] ?? ACTION.inputs[name].default ?? "");
  let result;
  for (const step of steps) {
    const own = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value)]));
    result = spawnSync(step.shell, ["--noprofile", "--norc", "-eo", "pipefail", "-c", expand(step.run)], {
      cwd: join(workspace, expand(step["working-directory"] ?? ".")),
      env: { ...process.env, GITHUB_ACTION_PATH: actionPath, ...own },
      encoding: "utf8",
    });
    if (result.status !== 0) break;
  }
  return result;
}

// In a copy, since a build replaces the dist/ that the other tests are using.
beforeAll(() => {
  actionPath = mkdtempSync(join(tmpdir(), "graphvet action "));
  for (const name of ["package.json", "package-lock.json", "tsconfig.json", "patches", "schemas", "scripts", "src"]) {
    cpSync(join(HOME, name), join(actionPath, name), { recursive: true });
  }
  symlinkSync(join(HOME, "node_modules"), join(actionPath, "node_modules"));
  expect(runSteps([BUILD], tmpdir())).toMatchObject({ status: 0 });
  return () => rmSync(actionPath, { recursive: true });
}, 120_000);

function repository(files) {
  const root = folder(files);
  execFileSync("git", ["init", "--quiet"], { cwd: root });
  return root;
}

test("with no input it checks the repository, annotates it, and fails on an error", () => {
  const root = repository({ "good.yml": GOOD });
  expect(runSteps(CHECK, root).status).toBe(0);
  write(root, { "robot/bad.yml": BAD });
  for (const inputs of [{}, { "working-directory": "robot" }]) {
    expect(runSteps(CHECK, root, inputs)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("::error file=robot/bad.yml,line=2"),
    });
  }
});

test.each([
  [{ paths: "warned.yml\r\n\n  my graphs \n" }, 0],
  [{ paths: "warned.yml", strict: "true" }, 1],
  [{ paths: "warned.yml", strict: "yes" }, 2],
  [{ paths: "warned.yml", "deny-unchecked": "true" }, 1],
  [{ paths: "warned.yml", dotenv: "gone.env" }, 2],
  [{ paths: "warned.yml", args: "--max-size\n10" }, 1],
  [{ paths: "my graphs", root: "." }, 1],
  [{ paths: "old.yml" }, 1],
  [{ paths: "old.yml", dora: "0" }, 0],
  [{ paths: "--help" }, 1],
  [{ "changed-since": "no-such-commit" }, 2],
])("%j exits with %i", (inputs, status) => {
  const root = repository({
    "warned.yml": WARNED,
    "my graphs/good.yml": GOOD,
    "old.yml": `communication: {}\n${GOOD}`,
  });
  expect(runSteps(CHECK, root, inputs).status).toBe(status);
});

test.each([
  [{}, 1, true],
  [{ config: "dorra = 1" }, 2, false],
])("SARIF is written when the job fails too: %j", ({ config = "" }, status, executionSuccessful) => {
  const root = repository({ "bad.yml": BAD, "graphvet.toml": config });
  expect(runSteps(CHECK, root, { "sarif-file": "out/my report.sarif" }).status).toBe(status);
  const [run] = JSON.parse(textOf(root, "out/my report.sarif")).runs;
  expect(run.invocations?.[0].executionSuccessful ?? true).toBe(executionSuccessful);
  expect(run.results?.length ?? 0).toBe(executionSuccessful ? 1 : 0);
});

test("no input is run as shell text", () => {
  const name = "$(touch a) `touch b`; touch c ' \" *.yml";
  const root = repository({ [name]: GOOD });
  expect(runSteps(CHECK, root, { paths: name }).status).toBe(0);
  for (const input of Object.keys(ACTION.inputs).filter((each) => each !== "sarif-file"))
    runSteps(CHECK, root, { [input]: name });
  expect(readdirSync(root).sort()).toEqual([name, ".git"]);
  for (const step of ACTION.runs.steps) expect(step.run).not.toContain("${{");
});

test("the manual's workflows use only inputs that exist", () => {
  const blocks = Array.from(textOf(HOME, "docs/ci.md").matchAll(/```yaml\n(.*?)```/gs), ([, text]) => load(text));
  const steps = blocks.flatMap((block) => (block.jobs ? Object.values(block.jobs).flatMap((job) => job.steps) : block));
  const used = steps.filter(({ uses }) => uses.includes("graphvet")).flatMap((step) => Object.keys(step.with ?? {}));
  expect(used).not.toEqual([]);
  expect(Object.keys(ACTION.inputs)).toEqual(expect.arrayContaining(used));
});
