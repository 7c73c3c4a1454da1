// The golden corpus, and the acceptance tests of VAL-1..7 under the names that the requirement gives them.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { auditControllerCoverage, validateFile } from "../../dist/index.mjs";
import {
  allCodesOf,
  codesOf,
  edit,
  errorsOf,
  example,
  FIXTURES,
  findingOf,
  TABLETOP,
  textOf,
  vetted,
} from "../support/project.mjs";
import { breaches, reportSchema } from "../support/schemas.mjs";

function fixtures(kind) {
  const folder = join(FIXTURES, "graphs", kind);
  return readdirSync(folder)
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => {
      const stated = (key) => new RegExp(`# ${key}: (.*)`).exec(textOf(folder, name))?.[1];
      const project = stated("project");
      const options = {
        root: project ? join(FIXTURES, "projects", project) : TABLETOP,
        noRegistry: project !== undefined && !existsSync(join(FIXTURES, "projects", project, "registry")),
        embodiment: stated("embodiment"),
      };
      const codes = (key) => stated(key)?.split(" ").sort() ?? [];
      return {
        name,
        errors: codes("errors"),
        warnings: codes("warnings"),
        report: validateFile(join(folder, name), options),
      };
    });
}

const [bad, good] = [fixtures("bad"), fixtures("good")];

describe("test_bad_corpus_all_rejected_with_expected_codes", () => {
  test.each(bad)("$name", ({ report, errors, warnings }) => {
    expect([codesOf(report.errors), codesOf(report.warnings)]).toEqual([errors, warnings]);
    expect(report.ok).toBe(errors.length === 0);
    expect(allCodesOf(report)).not.toEqual([]);
  });
});

describe("test_good_corpus_passes", () => {
  test.each(good)("$name", ({ report }) => expect(report).toMatchObject({ ok: true, errors: [], warnings: [] }));
});

test("test_hints_nonempty", () => {
  const findings = bad.flatMap(({ report }) => [...report.errors, ...report.warnings]);
  expect(findings.length).toBeGreaterThan(50);
  for (const { hint, detail } of findings)
    expect(`${detail}\n${hint}`).toMatch(/^(?!.*undefined)\S.+\n(?!.*undefined)\S.+\.$/);
});

test("the corpus is as large as VAL-7 asks, and every rule has a fixture and sound examples", () => {
  expect(bad.filter(({ errors }) => errors.length > 0).length).toBeGreaterThanOrEqual(20);
  expect(good.length).toBeGreaterThanOrEqual(3);
  const audit = auditControllerCoverage();
  expect(audit).toMatchObject({ status: "pass", rules_without_fixture: [], misbehaving_examples: [] });
  expect(breaches(reportSchema("demoReport"), audit)).toEqual([]);
});

test("test_expert_t4_is_good", () => {
  expect(allCodesOf(validateFile("graphs/expert_t4.yaml", { cwd: TABLETOP }))).toEqual([]);
});

test("test_expert_t4_with_goal_routed_to_policy_is_rejected", () => {
  const report = vetted(
    edit(example("expert_t4"), "      human_msg:", "      episode_goal: episode-runner/episode_goal\n      human_msg:"),
  );
  expect(errorsOf(report)).toEqual(["DIALOGUE_GOAL_LEAK"]);
  expect(findingOf(report, "DIALOGUE_GOAL_LEAK").edge).toBe("episode-runner/episode_goal -> task-manager/episode_goal");
});
