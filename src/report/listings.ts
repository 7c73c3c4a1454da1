// Text for `explain`, `validate-fixtures` and `demo`.

import type { FixtureMatrix } from "../api/campaigns";
import type { AuditReport, DemoReport } from "../api/demo";
import type { Explanation } from "../api/explain";
import { count } from "../findings/wording";
import { linesOf, table } from "./table";

export function formatRules(rules: readonly Explanation[]): string {
  return linesOf(table(rules.map(({ code, severity, summary }) => [code, severity, summary])));
}

const wrapped = (text: string): string[] => text.match(/\S.{0,98}(?=\s|$)|\S+/g) ?? [];

const indented = (line: string): string => `    ${line}`;

export function formatExplanation(rule: Explanation): string {
  const { code, severity, applies, summary, why, remedy, bad, good, examples_need } = rule;
  const example = (title: string, text: string): string[] => ["", title, ...text.trimEnd().split("\n").map(indented)];
  return linesOf([
    `${code}: ${summary}`,
    `${severity === "error" ? "An error" : "A warning"}. It applies ${applies}.`,
    "",
    ...wrapped(why),
    "",
    ...wrapped(`Remedy: ${remedy}`),
    ...example("Bad:", bad),
    ...example("Good:", good),
    ...(examples_need ? ["", `The examples are for ${examples_need}, in the graphvet package.`] : []),
  ]);
}

export function formatMatrix({ status, case_count, passed_case_count, cases }: FixtureMatrix): string {
  const lines = cases.flatMap(({ case_id, observed_ok, expectation_met, mismatch, result }) => [
    expectation_met
      ? `pass  ${case_id}: ${observed_ok ? "ok" : "rejected"}, as expected`
      : `FAIL  ${case_id}: ${mismatch}`,
    ...(expectation_met ? [] : result.errors.map((error) => `        ${error}`)),
  ]);
  const tally =
    case_count > 0
      ? `${passed_case_count} of ${count(case_count, "case")} met the expectation`
      : "that is no folder with *.json files in it";
  return linesOf([...lines, `${status}: ${tally}`]);
}

export function formatDemo(report: DemoReport | AuditReport): string {
  const lines = report.rows.flatMap(({ validator, case_count, passed_case_count, failed_cases }) => [
    `${validator}: ${passed_case_count} of ${case_count} fixtures behave as they state`,
    ...failed_cases.map((name) => `  FAIL ${name}`),
  ]);
  if ("rule_count" in report) {
    const { rule_count, rules_without_fixture: bare, misbehaving_examples: wrong } = report;
    lines.push(
      `audit: ${rule_count - bare.length} of ${rule_count} rules have a fixture, and ${rule_count - wrong.length} have examples that behave`,
      ...bare.map((code) => `  FAIL ${code} has no fixture`),
      ...wrong.map((code) => `  FAIL the examples of ${code} misbehave`),
    );
  }
  return linesOf([...lines, `status: ${report.status}`]);
}
