// The acceptance tests of VAL-8, under the names that the requirement gives them.
import { expect, test } from "vitest";
import { edit, errorsOf, example, findingOf, vetted } from "../../support/project.mjs";

const RUNG = "PERCEPTION_RUNG_VIOLATION";
const withEnv = (text, ...lines) =>
  edit(text, "    env:\n", `    env:\n${lines.map((line) => `      ${line}\n`).join("")}`);
const t0At = (rung) => withEnv(example("expert_t0"), `AISLE_PERCEPTION: ${rung}`);
const violations = (text) => vetted(text).errors.filter(({ code }) => code === RUNG);
const edgesIn = (text) => violations(text).flatMap(({ edge }) => edge ?? []);
const POSES = "table-sim/poses -> pose-lookup/poses";
const reading = (node, port, topic) => `  - id: ${node}\n    inputs: {${port}: table-sim/${topic}}\n`;

test("test_perception_rung_l1_forbids_ground_truth_poses", () => {
  const [finding, another] = vetted(t0At("L1")).errors;
  expect([finding.code, finding.edge, another]).toEqual([RUNG, POSES, undefined]);
  expect(finding.hint).toMatch(/seg_overhead.*depth_overhead/);
  expect(finding.hint).not.toMatch(/L0/);
});

test("test_perception_rung_default_l0_allows_ground_truth_poses", () => {
  expect(vetted(example("expert_t0")).ok).toBe(true);
});

test("test_perception_rung_l1_allows_estimated_pose_path", () => {
  expect(vetted(example("expert_l1")).ok).toBe(true);
});

test.each(["expert_l1", "expert_l2"])(
  "test_store_rejects_unsupported_estimated_perception_rungs_at_validation: %s",
  (name) => {
    const report = vetted(withEnv(example(name), "AISLE_SCENE: store"));
    expect(errorsOf(report)).toEqual([RUNG]);
    expect(findingOf(report, RUNG).hint).toMatch(/L0.*implement.*estimator for the store namespace/);
  },
);

test("test_store_allows_supported_l0_perception_at_validation", () => {
  expect(vetted(withEnv(t0At("L0"), "AISLE_SCENE: store")).ok).toBe(true);
});

test("test_perception_rung_violation_not_hidden_by_schema_error", () => {
  const report = vetted(example("expert_l1") + reading("recorder", "joint_state", "poses"));
  expect(errorsOf(report)).toEqual(expect.arrayContaining([RUNG, "SCHEMA_MISMATCH"]));
});

test("test_perception_rung_table_matches_tc9", () => {
  const topics = ["poses", "seg_overhead", "depth_overhead", "rgb_overhead", "rgb_wrist"];
  const forbiddenAt = (rung) =>
    topics.filter((topic) =>
      edgesIn(t0At(rung) + reading("probe", "x", topic)).some((edge) => edge.endsWith("probe/x")),
    );
  expect(["L0", "L1", "L2"].map(forbiddenAt)).toEqual([[], ["poses"], ["poses", "seg_overhead"]]);
  expect(violations(t0At("L2"))[0].hint).toMatch(/^(?!.*seg_overhead).*rgb_overhead.*depth_overhead/);
});

test.each(["L3", "1", "${RUNG:-L0}"])("test_perception_rung_unknown_value_is_refused_not_ignored: %s", (rung) => {
  expect(violations(t0At(rung)).map(({ node, edge }) => node ?? edge)).toEqual(["table-sim", POSES]);
});

test("test_perception_rung_whitespace_is_normalized", () => {
  expect(violations(t0At("' l1 '")).map(({ edge }) => edge)).toEqual([POSES]);
  expect(vetted(t0At("' l0 '")).ok).toBe(true);
});

test("test_perception_rung_conflicting_declarations_are_refused", () => {
  const found = violations(`${example("expert_l1")}  - id: table-sim-a1\n`);
  expect(found.map(({ node, edge }) => node ?? edge)).toEqual([
    "table-sim/seg_overhead -> mask-locator/seg_overhead",
    "table-sim-a1",
  ]);
});

test("a rung on a node that is no bridge is refused", () => {
  const found = violations(`${example("expert_l1")}  - id: recorder\n    env: {AISLE_PERCEPTION: L1}\n`);
  expect(found).toMatchObject([{ node: "recorder", hint: expect.stringContaining("table-sim") }]);
});

test("test_perception_rung_binds_nodes_without_manifests", () => {
  expect(edgesIn(example("expert_l1") + reading("stranger", "poses", "poses"))).toEqual([
    "table-sim/poses -> stranger/poses",
  ]);
});

test("test_perception_rung_grants_verifiers_no_exemption", () => {
  expect(edgesIn(example("expert_l1") + reading("verifier-grasp-a1", "poses", "poses"))).toHaveLength(1);
});

test.each(["''", "' '", ""])("test_perception_rung_blank_declaration_is_not_absent: %j", (blank) => {
  expect(violations(t0At(blank))).toHaveLength(2);
});

test("test_perception_rung_forbids_only_the_bridges_ground_truth", () => {
  const estimated = example("expert_l1")
    .replaceAll("target,turn_done", "target,poses,turn_done")
    .replace("[target,", "[target, poses,");
  expect(vetted(`${estimated}  - id: pose-lookup\n    inputs: {poses: mask-locator/poses}\n`).ok).toBe(true);
});
