// No way of spelling a graph hides it from a rule.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { dump, load } from "js-yaml";
import { expect, test } from "vitest";
import { createValidator, validateText } from "../../../dist/index.mjs";
import {
  allCodesOf,
  edit,
  errorsOf,
  example,
  FIXTURES,
  findingOf,
  tabletop,
  textOf,
  vetted,
  write,
} from "../../support/project.mjs";

const T0 = example("expert_t0");

const spellings = fc.record({
  kind: fc.constantFrom("path", "operator", "operators", "custom"),
  module: fc.constantFrom("none", "bound", "direct", "nested"),
  stamp: fc.constantFrom("", "-a0", "-a12"),
  index: fc.constantFrom("", "_0", "_7"),
  form: fc.constantFrom("%", '"%"', "{source: %}", "{queue_size: 2, source: '%'}", "!!str %"),
  alias: fc.boolean(),
  dora: fc.constantFrom(0, 1),
});

function leakingFiles({ kind, module, stamp, index, form, alias }, source) {
  const written = module === "bound" || module === "nested" ? "_mod/feed" : source;
  const inputs = `inputs: {snapshot${index}: ${alias ? form.replace(/["']|!!str /g, "").replace("%", "*leak ") : form.replace("%", written)}}`;
  const body = {
    path: inputs,
    operator: `operator: {python: ../nodes/recorder.py, ${inputs}}`,
    operators: `operators: [{id: tap, python: ../nodes/recorder.py, ${inputs}}]`,
    custom: `custom: {source: ../nodes/recorder.py, ${inputs}}`,
  }[kind];
  const node = `  - {id: recorder${stamp}, name: &leak ${written}, ${body}}\n`;
  if (module === "none") return { graph: T0 + node };
  const header = "module: {name: tap, inputs_optional: [feed]}\nnodes:\n";
  return {
    graph: `${T0}  - {id: outer, module: ${module === "nested" ? "wrap" : "tap"}.yml, inputs: {feed: ${source}}}\n`,
    "graphs/tap.yml": header + node,
    "graphs/wrap.yml": `${header}  - {id: inner, module: tap.yml, inputs: {feed: _mod/feed}}\n`,
  };
}

test("an oracle leak is found however it is spelt, and only then", () => {
  const cwd = tabletop();
  const validators = [0, 1].map((dora) => createValidator({ cwd, dora, python: "none" }));
  const leaks = (spelling, source) => {
    const { graph, ...modules } = leakingFiles(spelling, source);
    write(cwd, modules);
    return errorsOf(validators[spelling.dora].validateText(graph, "graphs/test.yaml")).includes("ORACLE_LEAK");
  };
  fc.assert(
    fc.property(
      spellings,
      (spelling) => leaks(spelling, "table-sim/oracle_state") && !leaks(spelling, "table-sim/joint_state"),
    ),
    { seed: 4, numRuns: 80 },
  );
});

test.each([
  "clock_cycle",
  "episodic_not_a_back_edge",
  "motion_ungated",
  "manifest_missing_typo",
  "node_id_duplicate",
  "perception_rung_l1_poses",
  "dialogue_goal_leak_goal_to_policy",
])("the order of the nodes never changes the codes: %s", (name) => {
  const text = textOf(FIXTURES, "graphs", "bad", `${name}.yaml`);
  const { nodes } = load(text);
  const expected = allCodesOf(vetted(text));
  const orders = fc.shuffledSubarray(nodes, { minLength: nodes.length });
  fc.assert(
    fc.property(orders, (shuffled) => allCodesOf(vetted(dump({ nodes: shuffled }))).join() === expected.join()),
    { seed: 4, numRuns: 15 },
  );
});

test.each([
  ["git", "path: ../nodes/camera.py\n    git: https://example.org/x.git"],
  ["hub", "hub: dora-camera"],
  ["a URL", "path: https://example.org/camera.py"],
  ["shell", "path: shell"],
  ["dynamic", "path: dynamic"],
  ["a variable", "path: $HOME/nodes/camera.py"],
  ["a working_dir", "path: ../nodes/camera.py\n    deploy: {working_dir: /opt/robot}"],
  ["an operator", "operator: {python: ../nodes/recorder.py}"],
  ["a path from the root", "path: nodes/camera.py"],
])("other code under a vetted id is refused: %s", (_, launch) => {
  expect(errorsOf(vetted(`nodes:\n  - id: camera\n    ${launch}\n`))).toEqual(["PATH_MANIFEST_MISMATCH"]);
});

test("paths are compared as the system resolves them", () => {
  const cwd = tabletop({ "elsewhere/deep/keep": "", "elsewhere/nodes/camera.py": "" });
  symlinkSync(join(cwd, "nodes"), join(cwd, "graphs", "same"));
  symlinkSync(join(cwd, "elsewhere", "deep"), join(cwd, "link"));
  const codes = (path) =>
    errorsOf(validateText(`nodes:\n  - {id: camera, path: ${path}}\n`, "graphs/test.yaml", { cwd }));
  expect(codes("same/camera.py")).toEqual([]);
  expect(codes("../link/../nodes/camera.py")).toEqual(["PATH_MANIFEST_MISMATCH"]);
});

test.each([
  ["AISLE_TASK_TIER", "DIALOGUE_GOAL_LEAK"],
  ["AISLE_SCENE", "PERCEPTION_RUNG_VIOLATION"],
  ["AISLE_STEP_WITHOUT_RESET", "BRINGUP_ENV_FORBIDDEN"],
  ["AISLE_TURN_PLAN", "TURN_PLAN_STALE"],
])("an expression in %s attests nothing", (key, code) => {
  expect(errorsOf(vetted(`env: {${key}: "\${CHOICE:-0}"}\n${T0}`))).toEqual([code]);
});

test("env values are read as the process receives them", () => {
  expect(errorsOf(vetted(`env: {AISLE_STEP_WITHOUT_RESET: "1.0"}\n${T0}`))).toEqual(["BRINGUP_ENV_FORBIDDEN"]);
  expect(vetted(`env: {AISLE_LOCKSTEP: True}\n${T0.replaceAll("      AISLE_LOCKSTEP: '1'\n", "")}`).ok).toBe(true);
});

test("an ungated command shows its path", () => {
  const finding = findingOf(vetted(edit(T0, "budget-guard/joint_cmd_safe", "arm-planner/joint_cmd")), "MOTION_UNGATED");
  expect(finding.path.slice(-2)).toEqual([
    "pose-lookup/target -> arm-planner/target",
    "arm-planner/joint_cmd -> table-sim/joint_cmd",
  ]);
});

test("a node between the guard and the sink is gated only while all its inputs are", () => {
  const graph = (more) => `nodes:
  - {id: budget-guard, outputs: [joint_cmd_safe]}
  - {id: relay, inputs: {in: budget-guard/joint_cmd_safe${more}}, outputs: [out]}
  - {id: arm-driver, inputs: {joint_cmd: relay/out}}`;
  const isUngated = (more) => errorsOf(vetted(graph(more))).includes("MOTION_UNGATED");
  expect(["", ", tick: dora/timer/secs/1", ", loop: relay/out", ", lost: nobody/out"].map(isUngated)).toEqual([
    false,
    true,
    true,
    true,
  ]);
});

test("--allow-unproven makes only the missing evalcard a warning", () => {
  const report = validateText("nodes: [{id: untested-arm}]", "test.yaml", {
    root: join(FIXTURES, "projects", "flawed"),
    allowUnproven: true,
  });
  expect(report).toMatchObject({ ok: true, warnings: [{ code: "EVAL_MISSING_FOR_MOTION" }] });
});

test("a clocked tap is blamed only while the graph hides no participant", () => {
  const tap =
    "  - id: mask-locator\n    inputs:\n      turn: {source: turn-barrier/turn, queue_size: 4, queue_policy: backpressure}\n";
  expect(errorsOf(vetted(T0 + tap))).toEqual(["CLOCK_SOURCE_INVALID"]);
  expect(errorsOf(vetted(`${T0 + tap}  - id: stranger\n`))).toEqual(["MANIFEST_MISSING"]);
});
