// Graphs that look right, and that the running nodes would treat otherwise.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli } from "../../support/cli.mjs";
import {
  allCodesOf,
  edit,
  errorsOf,
  example,
  findingOf,
  patched,
  TABLETOP,
  tabletop,
  textOf,
  vetted,
  write,
} from "../../support/project.mjs";

const T0 = example("expert_t0");
const onBridge = (text, line) => edit(text, "    env:\n", `    env:\n      ${line}\n`);
const onGuard = (text, line) => edit(text, "NODE: budget-guard\n", `NODE: budget-guard\n      ${line}\n`);

test.each([
  ["      turn:", "      turn_1:", "CLOCK_PATH_INCOMPLETE"],
  ["      sim_turn:", "      sim_turn_0:", "CLOCK_PATH_INCOMPLETE"],
  ["      turn_commit:", "      turn_commit_2:", "CLOCK_COMMIT_COUNT"],
])("%s counts only under its exact name", (old, indexed, code) => {
  expect(errorsOf(vetted(edit(T0, old, indexed)))).toContain(code);
  expect(patched(edit(T0, old, indexed))).toBe(T0);
});

describe("a key that is nearly an attested one", () => {
  test.each([
    ["AISLE_PERCEPTON: L1", "PERCEPTION_RUNG_VIOLATION"],
    ["aisle_perception: L0", "PERCEPTION_RUNG_VIOLATION"],
    ["AISLE_SCEEN: store", "PERCEPTION_RUNG_VIOLATION"],
    ["AISLE_TASKTIER: T1", "DIALOGUE_GOAL_LEAK"],
    ["AISLE_EMBODIMNET: so101", "EMBODIMENT_MISMATCH"],
  ])("%s fails", (line, code) => expect(errorsOf(vetted(onBridge(T0, line)))).toEqual([code]));

  test("makes the strictest rung apply, also from top-level env", () => {
    const { errors } = vetted(`env: {AISLE_PERCEPTOIN: L0}\n${T0}`);
    expect(errors.map(({ edge }) => edge)).toContain("table-sim/poses -> pose-lookup/poses");
  });

  test("is corrected, unless the right key is there too", () => {
    const l1 = example("expert_l1");
    expect(patched(edit(l1, "AISLE_PERCEPTION", "AISLE_PERCEPTON"))).toBe(l1);
    const both = onBridge(l1, "AISLE_PERCEPTON: L0");
    expect(patched(both)).toBe(both);
  });

  test.each(["AISLE_SEED", "AISLE_SCENARIO", "AISLE_TIER"])("%s is none", (key) => {
    expect(vetted(onBridge(T0, `${key}: x`)).errors).toEqual([]);
  });
});

describe("the embodiment that a graph declares", () => {
  test("is the one that it is judged for", () => {
    expect(findingOf(vetted(onBridge(T0, "AISLE_EMBODIMENT: ur5")), "EMBODIMENT_MISMATCH").detail).toContain("`ur5`");
  });

  test.each([
    ["the flag", onBridge(T0, "AISLE_EMBODIMENT: so101"), { embodiment: "franka" }],
    ["another node's", onGuard(onBridge(T0, "AISLE_EMBODIMENT: franka"), "AISLE_EMBODIMENT: so101"), {}],
    ["what the launch may set", onBridge(T0, "AISLE_EMBODIMENT: ${ROBOT:-franka}"), {}],
  ])("may not differ from %s", (_, text, options) => {
    expect(errorsOf(vetted(text, options))).toEqual(["EMBODIMENT_MISMATCH"]);
  });
});

test.each(["send_stdout_as", "send_logs_as"])("what the guard prints with %s is no checked command", (key) => {
  const text = edit(T0, "  - id: budget-guard\n", `  - id: budget-guard\n    ${key}: joint_cmd_safe\n`);
  expect(errorsOf(vetted(text))).toEqual(["MOTION_UNGATED"]);
});

test("a second done edge from one node is reported", () => {
  const text = edit(
    T0,
    / {6}done_0: .*\n/,
    `${/ {6}done_0: .*\n/.exec(T0)[0].replace(/done_0(.*\n)/, "done_0$1      done_9$1")}`,
  );
  expect(allCodesOf(vetted(text))).toContain("TURN_PROTOCOL_BROKEN");
});

test("a node that sends on its timer must announce that", async () => {
  const cwd = tabletop({ "graphvet.toml": '[dataflow]\nwall_outputs = ["joint_cmd_safe"]\n' });
  const report = (await runCli(["validate", "--json", "graphs/expert_t0.yaml"], { cwd })).json();
  expect(report.warnings).toMatchObject([{ code: "TURN_PROTOCOL_BROKEN", node: "budget-guard" }]);
  expect(report.warnings[0].fix.edits[0].text).toContain("AISLE_TURN_WALL_OUTPUTS: joint_cmd_safe");
});

describe("turn plans", () => {
  const [GRAPH, PLAN] = ["graphs/expert_t0.yaml", "graphs/turn_plans/expert_t0.json"];
  const whole = textOf(TABLETOP, GRAPH);
  const writing = (graph, cwd) => runCli(["validate", graph, "--write-turn-plan", "--json"], { cwd });

  test("a barrier that names none gets a warning, and two barriers fail", () => {
    expect(vetted(T0).warnings).toMatchObject([{ code: "TURN_PLAN_ABSENT", node: "turn-barrier" }]);
    const second =
      "  - id: turn-barrier-a1\n    inputs:\n      sim_turn: {source: table-sim/sim_turn, queue_size: 4, queue_policy: backpressure}\n";
    expect(errorsOf(vetted(edit(whole, "expert_t0.json", "none.json") + second))).toEqual(["TURN_PLAN_ABSENT"]);
  });

  test("one that is written out in the env is compared too", () => {
    const inline = (plan) => vetted(edit(whole, "turn_plans/expert_t0.json", `'${plan.trim()}'`));
    expect(allCodesOf(inline(textOf(TABLETOP, PLAN)))).toEqual([]);
    expect(errorsOf(inline(textOf(TABLETOP, "graphs/turn_plans/guard_only.json")))).toEqual(["TURN_PLAN_STALE"]);
  });

  test.each(["[1, 2]", "{}", '{"bridge": "golden gate"}', '// mine\n{"a": 1}', "notes", "\u0000\u00ff"])(
    "%j is never replaced",
    async (content) => {
      const cwd = tabletop({ [PLAN]: content });
      const { status, json } = await writing(GRAPH, cwd);
      expect([status, textOf(cwd, PLAN)]).toEqual([1, content]);
      expect(json().errors).toMatchObject([
        { code: "TURN_PLAN_ABSENT", hint: expect.stringContaining("expert_t0_2.json") },
      ]);
    },
  );

  test("a copy does not replace the plan of the graph that it was copied from", async () => {
    const copy = edit(whole, "done_0:", "done_9:");
    const cwd = tabletop({ "graphs/copy.yaml": copy });
    const { status, json } = await writing("graphs/copy.yaml", cwd);
    expect([status, textOf(cwd, PLAN)]).toEqual([1, textOf(TABLETOP, PLAN)]);
    expect(json().errors[0].detail).toContain("`expert_t0.yaml`");
    const [stale] = (await runCli(["validate", "graphs/copy.yaml", "--json"], { cwd })).json().errors;
    expect(stale).toMatchObject({
      plan: "turn_plans/expert_t0.json",
      hint: expect.stringContaining("turn_plans/copy.json"),
    });
  });

  test("a link to a program, and a hidden folder, are never written", async () => {
    const cwd = tabletop({ "nodes/empty.py": "" });
    symlinkSync(join(cwd, "nodes/empty.py"), join(cwd, "graphs/link.json"));
    for (const name of ["link.json", "../.git/plan.json"]) {
      write(cwd, { [GRAPH]: edit(whole, "turn_plans/expert_t0.json", name) });
      expect(errorsOf((await writing(GRAPH, cwd)).json())).toEqual(["TURN_PLAN_ABSENT"]);
    }
    expect(textOf(cwd, "nodes/empty.py")).toBe("");
  });

  test("two graphs that need the same new plan may share it", async () => {
    const changed = edit(whole, "done_0:", "done_9:");
    const cwd = tabletop({ [GRAPH]: changed, "graphs/copy.yaml": changed });
    expect((await writing("graphs/copy.yaml", cwd)).json().written).toEqual([PLAN]);
  });
});

test("findings keep the fields that callers of the lab's validator read", () => {
  const leak = edit(
    example("expert_t4"),
    "      human_msg:",
    "      episode_goal: episode-runner/episode_goal\n      human_msg:",
  );
  expect(vetted(leak).errors).toMatchObject([
    { node: "task-manager", input: "episode_goal", source: "episode-runner/episode_goal" },
  ]);
});

test("a second manifest for the bridge's program gives ground truth too", async () => {
  const copy = edit(
    textOf(TABLETOP, "registry/manifests/table-sim.yaml"),
    "id: table-sim",
    "id: viewer",
    "sim_bridge",
    "view",
  );
  const taps = "  - {id: viewer, outputs: [poses]}\n  - {id: pose-lookup, inputs: {poses: viewer/poses}}\n";
  const cwd = tabletop({ "registry/manifests/viewer.yaml": copy, "graphs/g.yaml": example("expert_l1") + taps });
  expect(errorsOf((await runCli(["validate", "graphs/g.yaml", "--json"], { cwd })).json())).toEqual([
    "PERCEPTION_RUNG_VIOLATION",
  ]);
});

test("with --strict, a plan that is absent blocks no fix", () => {
  expect(patched(edit(T0, "pose-lookup/target", "pose-lookup/taget"), { strict: true })).toBe(T0);
});
