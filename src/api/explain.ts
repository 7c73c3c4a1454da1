import { CAMPAIGN_RULES } from "../campaign/rules";
import { DATAFLOW_RULES } from "../dataflow/rules";
import { MACHINE_RULES } from "../dataflow/rules/machine";
import { REGISTRY_RULES } from "../dataflow/rules/registry";
import { COMMAND_LINE, type Commands } from "../findings/commands";
import { nearNames } from "../findings/near-names";
import type { RuleDoc } from "../findings/rule";
import { names, quoted, series } from "../findings/wording";
import { UsageError } from "../source/usage-error";

export interface Explanation {
  code: string;
  dialect: "dataflow" | "campaign";
  severity: "error" | "warning";
  /** When the rule runs. */
  applies: string;
  summary: string;
  why: string;
  remedy: string;
  bad: string;
  good: string;
  /** What the examples are validated with. */
  examples_need: string;
}

const APPLIES = {
  "plain mode": "to dataflows without a registry",
  "registry mode": "with a registry",
  manifests: "with a registry",
  "a bridge": "with a registry, to graphs with a bridge",
};

const EXAMPLE_MACHINE = "on a machine with dora and dora-rs 1.0.0, numpy 2.1.0 and /dev/video0";

/** The folder in the package that holds an example's project. */
export function exampleFolder(project = "tabletop"): string {
  return project === "tabletop" || project === "campaigns"
    ? `examples/${project}`
    : `tests/fixtures/projects/${project}`;
}

/** Every rule: those for dataflows by name, those of `registry lint`, then those for campaigns in the order that they run. */
export function listRules(): Explanation[] {
  return rulesFor(COMMAND_LINE);
}

function rulesFor(commands: Commands): Explanation[] {
  const explanation = (rule: RuleDoc, dialect: Explanation["dialect"], applies: string, need: string): Explanation => {
    const { code, severity, summary, why } = rule;
    const { bad, good } = rule.examples;
    const remedy = typeof rule.remedy === "string" ? rule.remedy : rule.remedy(commands);
    return { code, dialect, severity, applies, summary, why, remedy, bad, good, examples_need: need };
  };
  const dataflow = DATAFLOW_RULES.map((rule) => {
    const { project, embodiment } = rule.examples.setup ?? {};
    const flags = embodiment ? `, with --embodiment ${embodiment}` : "";
    const inLint = REGISTRY_RULES.filter(({ reportedAs }) => reportedAs === rule.code).map(({ code }) => code);
    const also = inLint.length > 0 ? `. \`registry lint\` uses this code too, for ${series(inLint)}` : "";
    const scope = rule.needs ? APPLIES[rule.needs] : "to every dataflow";
    const applies = scope + also + (rule.stopsStart ? ". `preflight` makes it an error" : "");
    return explanation(rule, "dataflow", applies, `the project in ${exampleFolder(project)}${flags}`);
  });
  const machine = MACHINE_RULES.map((rule) => {
    const need = `\`preflight\` on the project in ${exampleFolder(rule.examples.setup?.project)}, ${EXAMPLE_MACHINE}`;
    return explanation(rule, "dataflow", "only in `preflight`, which makes it an error", need);
  });
  const registry = REGISTRY_RULES.map((rule) => {
    const { file, badFile } = rule.examples.setup ?? {};
    const applies = `in \`registry lint\`${rule.reportedAs ? `, where its findings have the code ${rule.reportedAs}` : ""}`;
    const bad = badFile ? `, and the bad one is saved as ${badFile}` : "";
    return explanation(rule, "dataflow", applies, `${file} of the project in ${exampleFolder()}${bad}`);
  });
  const campaign = CAMPAIGN_RULES.map((rule) => {
    const need = rule.examples.setup ? `--require-existing-plan in ${exampleFolder("campaigns")}` : "";
    return explanation(rule, "campaign", "to every campaign", need);
  });
  return [...[...dataflow, ...machine].sort((a, b) => (a.code < b.code ? -1 : 1)), ...registry, ...campaign];
}

/** Throws a `UsageError` for a code that no rule has. */
export function explain(code: string): Explanation {
  return explainWith(COMMAND_LINE, code);
}

export function explainWith(commands: Commands, code: string): Explanation {
  const rules = new Map(rulesFor(commands).map((rule) => [rule.code, rule]));
  const found = rules.get(code.trim().toUpperCase());
  if (found) return found;
  const near = nearNames(code, rules);
  throw new UsageError(
    `no rule has the code ${quoted(code)}; ${near.length > 0 ? `did you mean ${names(near, "or")}?` : `${commands.explain()} lists them`}`,
  );
}
