// A fix corrects a slip, and never chooses a meaning.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inMemory, internals } from "../support/internals.mjs";
import { CAMPAIGN, edit, example, findingOf, patched, tabletop, vetted } from "../support/project.mjs";

const T0 = example("expert_t0");
const node = (id, rest = "") => `  - {id: ${id}, path: dynamic${rest}}\n`;
const patchOf = (files, name) => internals.changesFor(inMemory(files, { name })).map(({ after }) => after);

/** Each place where a graph names something that must exist: the project with `exists` there, and `written` used. */
const PLACES = {
  output: (exists, written) => ({
    "flow.yml": `nodes:\n${node("a", `, outputs: [${exists}]`)}${node("b", `, inputs: {value: a/${written}}`)}`,
  }),
  "output that two nodes read": (exists, written) => ({
    "flow.yml": `nodes:\n${node("a", `, outputs: [${exists}]`)}${node("b", `, inputs: {${written}: a/${written}}`)}${node("c", `, inputs: {value: a/${written}}`)}`,
  }),
  producer: (exists, written) => ({
    "flow.yml": `nodes:\n${node(exists, ", outputs: [data]")}${node("b", `, inputs: {value: ${written}/data}`)}`,
  }),
  program: (exists, written) => ({ [`${exists}.py`]: "", "flow.yml": `nodes:\n  - {id: a, path: ${written}.py}\n` }),
  label: (exists, written) => ({
    "plan.json": CAMPAIGN.replace('"label": "read_logs"', `"label": "${exists}"`).replace(
      '["read_logs"',
      `["${written}"`,
    ),
  }),
};

function patchFor(place, exists, written) {
  const files = PLACES[place](exists, written);
  return patchOf(files, Object.keys(files).at(-1));
}

test("no patch swaps two names that differ by a whole word, a side or a number", () => {
  const stem = fc.constantFrom("cam", "brake", "wheel_speed", "gripper", "left_arm_joint", "train", "imu");
  const opposites = fc.constantFrom(
    ...["on off", "in out", "min max", "up down", "left right", "l r", "x y", "y z", "a b", "cw ccw", "tx rx"],
    ...["rgb rgbd", "sync async", "open close", "v1 v2", "hi lo", "old new", "raw yaw"],
  );
  const numbers = fc.uniqueArray(fc.nat(120), { minLength: 2, maxLength: 2 }).map((pair) => pair.join(" "));
  const join = fc.constantFrom(
    (a, b) => `${a}_${b}`,
    (a, b) => `${b}_${a}`,
    (a, b) => `${a}-${b}_out`,
    (a, b) => a + b[0].toUpperCase() + b.slice(1),
  );
  const places = fc.constantFrom(...Object.keys(PLACES));
  const property = fc.property(
    places,
    stem,
    fc.oneof(opposites, numbers),
    join,
    fc.boolean(),
    (place, base, pair, spell, flip) => {
      const [exists, written] = (flip ? pair.split(" ").reverse() : pair.split(" ")).map((word) => spell(base, word));
      expect(patchFor(place, exists, written)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 10, numRuns: 500 });
});

describe.each(Object.keys(PLACES))("in a %s", (place) => {
  test.each(["wheel_sped", "wheel_speeed", "wheel_seped", "wheel_spead", "Wheel-Speed"])("%s is a slip", (written) =>
    expect(patchFor(place, "wheel_speed", written)).toHaveLength(1),
  );

  test.each([
    ["lwheel", "rwheel"],
    ["accelx", "accely"],
    ["frwheel", "flwheel"],
    ["txdata", "rxdata"],
    ["movej", "movel"],
    ["speed_rpm", "speed_rps"],
    ["stop", "step"],
    ["arm_lift", "arm_left"],
    ["door_lock", "door_dock"],
  ])("%s is not %s", (exists, written) => expect(patchFor(place, exists, written)).toEqual([]));
});

test("no patch makes two inputs of a node read the same output", () => {
  const flow = `nodes:\n${node("a", ", outputs: [image]")}${node("b", ", inputs: {color: a/image, depth: a/imagge}")}`;
  expect(patchOf({ "flow.yml": flow })).toEqual([]);
});

test("an output that nothing is shown to send is not listed", () => {
  const flow = `nodes:\n${node("a", ", outputs: [image]")}${node("b", ", inputs: {charge: a/charge}")}`;
  const [finding] = inMemory({ "flow.yml": flow }).report.errors;
  expect([finding.fix, finding.hint]).toEqual([undefined, expect.stringContaining("Suggestion, if you meant that")]);
});

test("nothing is added beside a misspelt field, even when that field cannot be corrected yet", () => {
  const text = edit(T0, "    env:\n", "    evn:\n      AISLE_PERCEPTION: L1\n");
  expect(patched(text)).toBe(text);
});

test("a wrong name in `outputs` is corrected, and not copied into the env", () => {
  const text = edit(T0, "outputs: [target,", "outputs: [position,");
  expect(findingOf(vetted(text), "SCHEMA_MISMATCH").hint).toMatch(/`position` to `target`/);
  expect(patched(text)).toBe(T0);
});

test.each(["../nodes/my_planner.py", "dynamic"])("no patch puts vetted code in place of %s", (path) => {
  const text = edit(T0, "../nodes/arm_planner.py", path);
  expect(patched(text, { root: tabletop({ "nodes/my_planner.py": "" }) })).toBe(text);
});

test("no patch joins the commands of two planners in the guard", () => {
  const text = `nodes:
  - {id: arm-planner-a0, outputs: [joint_cmd]}
  - {id: arm-planner-a1, outputs: [joint_cmd]}
  - {id: budget-guard, inputs: {joint_cmd_0: arm-planner-a0/joint_cmd}, outputs: [joint_cmd_safe]}
  - {id: arm-driver-a0, inputs: {joint_cmd: budget-guard/joint_cmd_safe}}
  - {id: arm-driver-a1, inputs: {joint_cmd: arm-planner-a1/joint_cmd}}
`;
  expect([vetted(text).ok, patched(text)]).toEqual([false, text]);
});

test("no patch replaces a node while nothing is known about what is installed", () => {
  const text = example("expert_l2")
    .replace("../nodes/color_locator.py", "tabletop-neural-locator")
    .replaceAll("color-locator", "neural-locator");
  expect(patched(text, { python: "./no-such-python" })).toBe(text);
});
