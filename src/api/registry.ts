import { isLaunchable, misfit } from "../dataflow/registry/launchable";
import { distributionOf } from "../dataflow/registry/manifest";
import { REGISTRY_RULES } from "../dataflow/rules/registry";
import { filterFaults } from "../findings/filter";
import { sortedFindings } from "../findings/finding";
import { nearNames } from "../findings/near-names";
import { NO_PROOF } from "../findings/proof";
import type { RuledFault } from "../findings/rule";
import { names, quoted } from "../findings/wording";
import { SourceFile } from "../source/file";
import { dataflowSetting, registryOf } from "../workspace/dataflow-setting";
import { filterOf } from "../workspace/filter";
import type { Workspace } from "../workspace/workspace";
import type { LintReport, RegistryQuery, SearchReport } from "./reports";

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
  const { faults } = filterFaults(found, filterOf(workspace, project), new SourceFile(registry.root, "registry", ""));
  const { errors, warnings } = sortedFindings(faults, NO_PROOF, "");
  return { faults, report: { ok: errors.length === 0, checked: registry.manifestFiles, errors, warnings } };
}

export function searchRegistryOf(
  workspace: Workspace,
  { provides, embodiment, installed }: RegistryQuery,
): WithFaults<SearchReport> {
  const project = workspace.project();
  const registry = registryOf(workspace, project);
  const faults = registry.faults.map((fault): RuledFault => ({ ...fault, code: "GRAPH_INVALID", severity: "error" }));
  if (faults.length > 0)
    return { faults, report: { ok: false, matches: [], errors: sortedFindings(faults, NO_PROOF, "").errors } };
  const setting = dataflowSetting(workspace, { ...project, usesRegistry: true });
  const manifests = [...registry.manifests.values()];
  const providers = manifests.filter((manifest) => manifest.provides.includes(provides));
  const matches = providers
    .filter((manifest) => embodiment === undefined || !misfit(manifest, embodiment, setting.policy))
    .map((manifest) => ({
      applies_when: null,
      specializes: null,
      ...structuredClone(manifest.data),
      id: manifest.id,
      launchable: isLaunchable(manifest, registry.root, setting),
    }))
    .filter((match) => match.launchable || !installed);
  const problem = providers.some(({ source }) => distributionOf(source)) && setting.python().problem;
  if (problem)
    return { faults, report: { ok: true, matches, hint: `No pip source counts as installed, because ${problem}.` } };
  if (providers.length > 0) return { faults, report: { ok: true, matches } };
  const known = [...new Set(manifests.flatMap((manifest) => manifest.provides))].sort();
  const near = nearNames(provides, known);
  const hint = `No manifest provides ${quoted(provides)}. Try ${names(near.length > 0 ? near : known, "or", 100)}.`;
  return { faults, report: { ok: true, matches, hint } };
}
