import { REGISTRY_RULES } from "../dataflow/rules/registry";
import { filterFaults } from "../findings/filter";
import { sortedFindings } from "../findings/finding";
import { NO_PROOF } from "../findings/proof";
import type { RuledFault } from "../findings/rule";
import { SourceFile } from "../source/file";
import { registryOf } from "../workspace/dataflow-setting";
import type { Workspace } from "../workspace/workspace";
import type { LintReport } from "./reports";

export interface WithFaults<Result> {
  readonly report: Result;
  readonly faults: readonly RuledFault[];
}

export function lintRegistryOf(workspace: Workspace): WithFaults<LintReport> {
  const project = workspace.project();
  const registry = registryOf(workspace, project);
  const setting = { policy: project.config.dataflow, files: project.files };
  const found = REGISTRY_RULES.flatMap(({ code: rule, reportedAs, severity, check }) =>
    Array.from(
      check(registry, setting),
      (fault): RuledFault => ({ ...fault, code: reportedAs ?? rule, severity, details: { rule } }),
    ),
  );
  const { faults } = filterFaults(found, workspace.filterFor(project), new SourceFile(registry.root, "registry", ""));
  const { errors, warnings } = sortedFindings(faults, NO_PROOF, "");
  return { faults, report: { ok: errors.length === 0, checked: registry.manifestFiles, errors, warnings } };
}

/** The report of a `registry` command that these faults stop. They are the findings that `validate` would give. */
export function refusal<Result>(empty: Result, faults: readonly RuledFault[]): WithFaults<Result> {
  return { faults, report: { ...empty, errors: sortedFindings(faults, NO_PROOF, "").errors } };
}
