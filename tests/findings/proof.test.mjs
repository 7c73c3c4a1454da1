import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chain, writeChainProject } from "../../bench/chain.mjs";
import { validateText } from "../../dist/index.mjs";
import { runCli } from "../support/cli.mjs";
import { inMemory } from "../support/internals.mjs";
import {
  CAMPAIGN,
  edit,
  errorsOf,
  example,
  findingOf,
  folder,
  gitApply,
  HOME,
  patched,
  plain,
  TABLETOP,
  tabletop,
  textOf,
  vetted,
} from "../support/project.mjs";

const T0 = example("expert_t0");
const plainly = (text) => patched(text, { root: folder(), dora: 1, name: "flow.yml" });

test("one patch undoes each kind of mistake in the benchmark", () => {
  const command = [join(HOME, "bench", "fixes.mjs"), "--copies", "104", "--seed", "7"];
  const output = execFileSync(process.execPath, [...process.execArgv, ...command], { encoding: "utf8" });
  expect(output).toMatch(/104 mistakes: 104 restored .* 0 valid but wired differently/);
});

test("a misspelt id has one fix, which corrects the id and not its readers", () => {
  const { errors } = vetted(edit(T0, "id: pose-lookup", "id: pose-lokup"));
  expect(errors.length).toBeGreaterThan(2);
  expect(new Set(errors.map(({ fix }) => JSON.stringify(fix))).size).toBe(1);
  expect(errors[0].fix.edits).toMatchObject([{ text: "pose-lookup", line: errors[0].location.line }]);
  expect(errors.map(({ consequence_of }) => consequence_of)).toEqual([
    undefined,
    ...errors.slice(1).map(() => "MANIFEST_MISSING"),
  ]);
});

test("an error that a misspelt id hid is patched with it", () => {
  const broken = edit(
    T0,
    "id: table-sim",
    "id: tabel-sim",
    "      AISLE_TURN_NODE: arm-planner\n",
    "",
    "turn, queue_size: 4",
    "turn, queue_size: 0",
  );
  expect(findingOf(vetted(broken), "MANIFEST_MISSING").hint).toMatch(/table-sim.*; then /);
  expect(vetted(patched(broken)).ok).toBe(true);
});

test("several mistakes are undone in one patch, with CRLF, a BOM, comments and other scripts kept", () => {
  const saved = (text) =>
    `\uFEFF${edit(text, "  - id: arm-planner", "  # 腕の計画 🦾\n  - id: 'arm-planner' # é").replaceAll("\n", "\r\n")}`;
  const broken = edit(
    T0,
    "pose-lookup/target",
    "pose-lookup/taget",
    "budget-guard/joint_cmd_safe",
    "arm-planner/joint_cmd",
    "millis/1000",
    "millis/9000",
    "outputs: [verdict",
    "ouputs: [verdict",
  );
  expect(patched(saved(broken))).toBe(saved(T0));
});

describe("edits keep the style around them", () => {
  const reader = "  - {id: b, path: dynamic, inputs: {depth: a/depth}}\n";
  test.each([
    ['    outputs: ["image"] # out\n', '    outputs: ["image", "depth"] # out\n'],
    ["    outputs:\n    - image # out\n", "    outputs:\n    - image # out\n    - depth\n"],
    ["    outputs: [\n      image,\n    ]\n", "    outputs: [\n      image,\n      depth,\n    ]\n"],
    ["", "    outputs: [depth]\n"],
  ])("%j", (before, after) => {
    const graph = (outputs) => `nodes:\n  - id: a\n    path: dynamic\n    send_stdout_as: depth\n${outputs}${reader}`;
    expect(plainly(graph(before))).toBe(graph(after));
  });

  test("custom is lifted with its comments", () => {
    const old =
      "nodes:\n  - id: a\n    custom:\n      # the program\n      source: dynamic\n      envs:\n        A: 1 # one\n      outputs: [x]";
    expect(plainly(old)).toBe(
      "nodes:\n  - id: a\n    # the program\n    path: dynamic\n    env:\n      A: 1 # one\n    outputs: [x]",
    );
    expect(plainly("nodes: [{id: a, custom: {path: dynamic, source: Local, outputs: [x]}}]")).toBe(
      "nodes: [{id: a, path: dynamic, outputs: [x]}]",
    );
  });

  test("a campaign stays JSON", () => {
    const broken = edit(
      CAMPAIGN,
      '"reducer"',
      '"reduser"',
      '"depends_on": ["group',
      '"depend_on": ["group',
      '"chatgpt"',
      '"chatgtp"',
      '"read_commits", "read_t',
      '"read_comits", "read_t',
    );
    expect(patched(broken, { root: folder(), name: "c.json" })).toBe(CAMPAIGN);
  });
});

test("a fix inside a module patches the module's file", async () => {
  const part = (output) =>
    `module: {name: m}\nnodes:\n  - {id: a, path: dynamic, outputs: [image]}\n  - {id: b, path: dynamic, inputs: {x: a/${output}}}\n`;
  const cwd = folder({ "my app/flow.yml": "nodes: [{id: m, module: part.yml}]", "my app/part.yml": part("imgae") });
  gitApply(cwd, (await runCli(["validate", "./my app/flow.yml", "--format", "patch"], { cwd })).stdout);
  expect(textOf(cwd, "my app/part.yml")).toBe(part("image"));
});

test("candidates that tie are listed, and none is applied", () => {
  const [finding] = plain(
    "nodes:\n  - {id: a, path: dynamic, outputs: [left_x, left_y]}\n  - {id: b, path: dynamic, inputs: {in: a/left_z}}",
  ).errors;
  expect(finding.fix).toBeUndefined();
  expect(finding.hint).toMatch(/a\/left_x.*a\/left_y/);
});

test("camera_2 is not taken for a misspelt camera_1", () => {
  const [finding] = plain(
    "nodes:\n  - {id: camera_1, path: dynamic, outputs: [x]}\n  - {id: b, path: dynamic, inputs: {in: camera_2/x}}",
  ).errors;
  expect(finding.fix).toBeUndefined();
});

test("an alternative is named only when this graph can feed it at its rung", () => {
  const uninstalled = (name, id) =>
    example(name)
      .replace(`../nodes/${id.replace("-", "_")}.py`, "tabletop-neural-locator")
      .replaceAll(id, "neural-locator");
  const atL2 = findingOf(vetted(uninstalled("expert_l2", "color-locator")), "INSTALL_MISSING");
  expect(atL2.hint).toMatch(/^(?!.*(pose-lookup|mask-locator)).*color-locator/);
  expect(patched(uninstalled("expert_l2", "color-locator"))).toBe(example("expert_l2"));
});

test.each([
  ["lowers a rung", edit(T0, "    env:\n", "    env:\n      AISLE_PERCEPTION: L1\n")],
  ["drops a tier", edit(T0, "NODE: task-manager\n", "NODE: task-manager\n      AISLE_TASK_TIER: T4\n")],
  ["deletes a leaking edge", `${T0}  - {id: recorder, inputs: {snapshot: table-sim/oracle_state}}\n`],
  ["brings a dead leak to life", `${example("expert_l1")}  - {id: pose-lookup, inputs: {poses: table-sim/poses}}\n`],
  ["makes a verifier by name", `${T0}  - {id: verifier-grsp-a1, inputs: {oracle_state: table-sim/oracle_state}}\n`],
  [
    "makes a verifier of other code",
    `${T0}  - {id: verifier-grsp-a1, path: x.py, inputs: {oracle_state: table-sim/oracle_state}}\n`,
  ],
])("no fix %s", (_, text) => {
  expect(vetted(text).ok).toBe(false);
  expect(patched(text)).toBe(text);
});

test("an env key that is only near a missing one is left alone", () => {
  const text = edit(T0, "AISLE_TURN_NODE: arm-planner", "AISLE_TURN_MODE: fast");
  expect(patched(text)).toMatch(/AISLE_TURN_MODE: fast\n.*\n +AISLE_TURN_NODE: arm-planner/);
});

test("the id of a node that runs a verifier's source may be corrected", () => {
  expect(patched(edit(T0, "id: verifier-grasp", "id: verifer-grasp"))).toBe(T0);
});

test("a fix that makes the turn plan stale says what to run", () => {
  const text = edit(textOf(TABLETOP, "graphs/expert_t0.yaml"), /.*done_0.*\n/, "", "done_1:", "done_0:");
  expect(vetted(text).errors).toMatchObject([{ fix: {}, hint: expect.stringContaining("--write-turn-plan") }]);
});

test("past the budget every fault is still reported, and the patch still fixes them", () => {
  const cwd = folder();
  writeChainProject(cwd);
  const broken = chain(400).replaceAll("/joint_cmd\n", "/jint_cmd\n");
  const report = validateText(broken, "graphs/test.yaml", { cwd });
  expect([errorsOf(report), report.errors.length]).toEqual([["INPUT_NO_PRODUCER"], 400]);
  expect(report.errors.filter(({ fix }) => fix).length).toBeLessThan(400);
  expect(patched(broken, { root: cwd })).toBe(chain(400));
});

describe("fixes that do not affect each other", () => {
  const old = (id) => `  - id: ${id}\n    custom:\n      source: dynamic\n`;

  test("share one trial, so each of more than the budget has its own fix", () => {
    const ids = Array.from({ length: 400 }, (_, index) => `n${index}`);
    const { report, proof } = inMemory({ "flow.yml": `nodes:\n${ids.map(old).join("")}` }, { dora: 1 });
    expect(proof.trials).toBe(1);
    expect(report.errors.map(({ node, fix, consequence_of }) => [node, !!fix, consequence_of])).toEqual(
      ids.map((id) => [id, true, undefined]),
    );
  });

  test("are tried one by one when one of them brings an error, which then alone has no fix", () => {
    const harmful = "  - id: b\n    custom:\n      source: dynamic\n      envs: {A: x}\n    env: {B: y}\n";
    const { errors } = inMemory({ "flow.yml": `nodes:\n${old("a")}${harmful}${old("c")}` }, { dora: 1 }).report;
    expect(errors.filter(({ fix }) => fix).map(({ node }) => node)).toEqual(["a", "c"]);
    expect(errors.map(({ node }) => node)).toContain("b");
  });
});

test("hundreds of missing done edges come back in one patch", () => {
  const root = folder();
  writeChainProject(root);
  const text = patched(chain(300).replace(/ +done_\d+:\n.*\n.*\n.*\n/g, ""), { root });
  expect(validateText(text, "graphs/test.yaml", { cwd: root }).errors).toEqual([]);
});

test("validate never changes a graph", async () => {
  const cwd = tabletop();
  const { status, stdout } = await runCli(["validate", "drafts/three_slips.yaml", "--format", "patch"], { cwd });
  expect([status, stdout.startsWith("--- a/drafts/three_slips.yaml\n+++ b/drafts/three_slips.yaml\n")]).toEqual([
    1,
    true,
  ]);
  expect(textOf(cwd, "drafts/three_slips.yaml")).toBe(textOf(TABLETOP, "drafts/three_slips.yaml"));
});
