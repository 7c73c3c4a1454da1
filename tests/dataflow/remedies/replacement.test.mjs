// A model's first draft: invented nodes, no clock, and messages that name the real mistake.
import { describe, expect, test } from "vitest";
import { DRAFT_MISTAKES } from "../../../bench/drafts.mjs";
import { dataflowWiring } from "../../../bench/wiring.mjs";
import { validateText } from "../../../dist/index.mjs";
import { runCli } from "../../support/cli.mjs";
import {
  edit,
  errorsOf,
  example,
  findingOf,
  patched,
  TABLETOP,
  tabletop,
  textOf,
  vetted,
} from "../../support/project.mjs";

const T0 = example("expert_t0");
const invented = (text, id, as) => text.replaceAll(id, as).replace(`${id.replace("-", "_")}.py`, `${as}.py`);

describe("a node with an invented id and path", () => {
  test("becomes the one manifest that has its ports, with its readers and env", () => {
    expect(patched(invented(T0, "arm-planner", "mover"))).toBe(T0);
  });

  test("all of them at once, the bridge and the barrier too", () => {
    const ids = ["table-sim", "turn-barrier", "arm-planner", "pose-lookup", "budget-guard", "task-manager"];
    expect(patched(ids.reduce((text, id, index) => invented(text, id, `part${index}`), T0))).toBe(T0);
  });

  test("never becomes a verifier", () => {
    const text = invented(T0, "verifier-grasp", "judge");
    expect([patched(text), findingOf(vetted(text), "MANIFEST_MISSING").hint]).toEqual([
      text,
      expect.not.stringContaining("verifier-"),
    ]);
  });

  test("keeps a program of its own that exists", () => {
    const text = invented(T0, "arm-planner", "mover");
    expect(patched(text, { root: tabletop({ "nodes/mover.py": "" }) })).toBe(text);
  });

  test("is left alone when two manifests fit, and both are named", () => {
    const twin = edit(textOf(TABLETOP, "registry/manifests/arm-planner.yaml"), "id: arm-planner", "id: arm-twin");
    const root = tabletop({ "registry/manifests/arm-twin.yaml": twin });
    const text = invented(T0, "arm-planner", "mover");
    expect(patched(text, { root })).toBe(text);
    const { hint } = findingOf(validateText(text, "graphs/test.yaml", { cwd: root }), "MANIFEST_MISSING");
    expect(hint).toMatch(/`arm-planner` and `arm-twin`/);
  });
});

describe("a graph with no clock", () => {
  const whole = textOf(TABLETOP, "graphs/expert_t0.yaml");
  const draft = DRAFT_MISTAKES["no clock"](whole);

  test("gets all of it from one patch, and its plan is current", async () => {
    const root = tabletop();
    const text = patched(draft, { root, name: "graphs/expert_t0.yaml" });
    expect(dataflowWiring(text)).toBe(dataflowWiring(whole));
    expect((await runCli(["validate", "graphs/expert_t0.yaml", "--strict"], { cwd: root })).status).toBe(0);
  });

  test("also when its bridge has an invented id", () => {
    expect(vetted(patched(invented(draft, "table-sim", "world"))).errors).toEqual([]);
  });

  test("has one cause, which alone carries the fix", async () => {
    const { errors } = vetted(draft);
    expect(errors.length).toBeGreaterThan(5);
    expect(errors.filter(({ consequence_of }) => !consequence_of)).toMatchObject([{ code: "CLOCK_COMMIT_COUNT" }]);
    expect(errors.filter(({ fix }) => fix)).toMatchObject([{ fix: { title: "Add the clock" } }]);
    const { stdout } = await runCli(["validate", "graphs/draft.yaml"], {
      cwd: tabletop({ "graphs/draft.yaml": draft }),
    });
    expect(stdout.match(/^error\[/gm)).toHaveLength(1);
  });
});

test.each([
  [
    "../nodes/arm_planner.py",
    "nodes/arm_planner.py",
    "PATH_MANIFEST_MISMATCH",
    /`graphs\/nodes\/arm_planner.py`, because `path` starts at the graph's folder/,
  ],
  [", sim_turn]", "]", "CLOCK_SOURCE_INVALID", /`table-sim` does not list `sim_turn`/],
  [/ {6}target: pose-lookup.*\n/, "", "CLOCK_SOURCE_INVALID", /the input `target` of `arm-planner` is not wired/],
  [/ {6}turn: .*\n/, "", "CLOCK_PATH_INCOMPLETE", /but has no `turn` input$/],
  [/(?<=AISLE_TURN_OUTPUTS: ).*/, "[joint_state]", "CLOCK_PATH_INCOMPLETE", /to a list/],
])("the message names the mistake when %s becomes %j", (old, text, code, detail) => {
  expect(findingOf(vetted(edit(T0, old, text)), code).detail).toMatch(detail);
});

test("the nodes behind an input that is not wired are one cause", () => {
  const report = vetted(edit(T0, / {6}target: pose-lookup.*\n/, ""));
  expect(errorsOf(report)).toEqual(["CLOCK_SOURCE_INVALID"]);
  expect(report.errors.filter(({ consequence_of }) => !consequence_of)).toHaveLength(1);
});
