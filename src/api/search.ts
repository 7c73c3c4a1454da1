import { envRequiredBy } from "../dataflow/lock/node-code";
import type { Setting } from "../dataflow/model";
import { isLaunchable, misfit } from "../dataflow/registry/launchable";
import { distributionOf, type Manifest } from "../dataflow/registry/manifest";
import { manifestFor, type Registry } from "../dataflow/registry/registry";
import { feedableRungs } from "../dataflow/registry/rungs";
import { nearNames } from "../findings/near-names";
import { asErrors } from "../findings/rule";
import { names, quoted } from "../findings/wording";
import { dataflowSetting, registryOf } from "../workspace/dataflow-setting";
import type { Workspace } from "../workspace/workspace";
import { refusal, type WithFaults } from "./registry";
import type { RegistryMatch, RegistryQuery, SearchReport } from "./reports";

interface Narrowing {
  keeps(manifest: Manifest): boolean;
  /** Says why it keeps none of these. */
  whyNone(candidates: readonly Manifest[]): string;
}

const MOST_CHOICES = 100;

const idsOf = (manifests: readonly Manifest[]): string => names(manifests.map(({ id }) => id));

function choices(written: string, all: readonly string[]): string {
  const known = [...new Set(all)].sort();
  const near = nearNames(written, known);
  return `Try ${names(near.length > 0 ? near : known, "or", MOST_CHOICES)}.`;
}

function* narrowings(query: RegistryQuery, registry: Registry, setting: Setting): Iterable<Narrowing> {
  const { id, provides, embodiment, installed } = query;
  const { policy } = setting;
  if (typeof id === "string") {
    yield {
      keeps: (manifest) => manifest === manifestFor(id, registry),
      whyNone: () => `No manifest has the id ${quoted(id)}. ${choices(id, [...registry.manifests.keys()])}`,
    };
  }
  if (typeof provides === "string") {
    yield {
      keeps: (manifest) => manifest.provides.includes(provides),
      whyNone(candidates) {
        const offered = candidates.flatMap((manifest) => manifest.provides);
        const lack = typeof id === "string" ? `${quoted(id)} does not provide` : "No manifest provides";
        return `${lack} ${quoted(provides)}. ${choices(provides, offered)}`;
      },
    };
  }
  if (typeof embodiment === "string") {
    yield {
      keeps: (manifest) => !misfit(manifest, embodiment, policy),
      whyNone(candidates) {
        const fitting = candidates.flatMap((manifest) =>
          [...(manifest.embodiment.arm ?? []), ...(manifest.embodiment.base ?? []), ...Object.keys(policy.arms)].filter(
            (name) => !misfit(manifest, name, policy),
          ),
        );
        return `The embodiment ${quoted(embodiment)} does not fit ${idsOf(candidates)}. ${choices(embodiment, fitting)}`;
      },
    };
  }
  if (installed) {
    yield {
      keeps: (manifest) => isLaunchable(manifest, setting),
      whyNone: (candidates) =>
        `Found ${idsOf(candidates)}, but no source is installed or present: ${names(candidates.map(({ source }) => source))}.`,
    };
  }
}

export function searchRegistryOf(workspace: Workspace, query: RegistryQuery): WithFaults<SearchReport> {
  const project = workspace.project();
  const registry = registryOf(workspace, project);
  if (registry.faults.length > 0) return refusal({ ok: false, matches: [] }, asErrors(registry.faults));
  const setting = dataflowSetting(workspace, { ...project, usesRegistry: true });
  const all = [...registry.manifests.values()];
  const hints: string[] = [];
  let [found, considered] = [all, all];
  for (const { keeps, whyNone } of narrowings(query, registry, setting)) {
    [found, considered] = [found.filter(keeps), found];
    if (found.length > 0) continue;
    hints.push(whyNone(considered));
    break;
  }
  const usesPip = (query.installed ? considered : found).some(({ source }) => distributionOf(source));
  const problem = usesPip && setting.python().problem;
  if (problem) hints.push(`No pip source counts as installed, because ${problem}.`);
  const rungsOf = feedableRungs(all, setting.policy);
  const matches = found.map(
    (manifest): RegistryMatch => ({
      applies_when: null,
      specializes: null,
      ...structuredClone(manifest.data),
      id: manifest.id,
      launchable: isLaunchable(manifest, setting),
      rungs: rungsOf(manifest),
      required_env: envRequiredBy(manifest, registry.root, project.files),
    }),
  );
  return { faults: [], report: { ok: true, matches, ...(hints.length > 0 && { hint: hints.join(" ") }) } };
}
