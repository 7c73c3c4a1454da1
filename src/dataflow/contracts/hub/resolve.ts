// Chooses the version that dora would choose for a `hub` reference.
import { join, parse } from "node:path";
import rcompare from "semver/functions/rcompare";
import satisfies from "semver/functions/satisfies";
import valid from "semver/functions/valid";
import { nearNames } from "../../../findings/near-names";
import { names, quoted } from "../../../findings/wording";
import { isAbsent } from "../../../project/folders";
import { isUnknown, type Unknown } from "../../../project/unknown";
import { ifReadable } from "../../../source/file";
import { memoize } from "../../../source/memo";
import { entriesOf, field, scalarField, type Tree } from "../../../source/tree";
import { readYaml } from "../../../source/yaml";
import type { HubReference } from "../../dora/hub-reference";
import type { Flow, Setting } from "../../model";
import type { ContractFile } from "../contract";
import { type Catalog, catalogFor } from "./catalog";
import { type IndexEntry, readEntry, sourceFlaws } from "./entry";

/** What an index says of one reference. */
export type HubAnswer =
  | ({ readonly kind: "found"; readonly label: string } & ContractFile)
  | ({ readonly kind: "unknown" } & Unknown)
  | {
      readonly kind: "refused";
      readonly detail: string;
      readonly hint: string;
      /** Packages of the same namespace that the name is near. */
      readonly near?: readonly string[];
    };

function found(entry: IndexEntry, { namespace, name }: HubReference, version: string, setting: Setting): HubAnswer {
  const flaws = [...entry.flaws];
  if (flaws.length === 0)
    flaws.push(...sourceFlaws(entry, setting.variable("DORA_HUB_ALLOW_LOCAL_SOURCES") !== undefined));
  if (entry.namespace && entry.namespace.text !== namespace) {
    const detail = `its manifest has the namespace ${quoted(entry.namespace.text)}`;
    flaws.push({ at: entry.namespace, detail, hint: `Make it ${quoted(namespace)}.` });
  }
  return { kind: "found", label: `${namespace}/${name}@${version}`, contract: entry.contract, flaws };
}

function findInCatalog(
  reference: HubReference,
  pinned: string | undefined,
  catalog: Catalog,
  setting: Setting,
): HubAnswer {
  const { files } = setting;
  const { namespace, name, requirement, range } = reference;
  const key = quoted(`${namespace}/${name}`);
  const refused = (detail: string, hint: string): HubAnswer & { kind: "refused" } => ({
    kind: "refused",
    detail,
    hint: catalog.isCache
      ? `${hint} If it is new, run \`dora validate\` once, which updates dora's copy of the index.`
      : hint,
  });
  const folder = join(catalog.folder, namespace, name);
  const versions = files
    .list(folder)
    .flatMap((file) => (/^\d.*\.yml$/.test(file) && valid(file.slice(0, -4)) ? [file.slice(0, -4)] : []))
    .sort(rcompare);
  if (versions.length === 0) {
    const near = nearNames(name, files.list(join(catalog.folder, namespace)));
    return { ...refused(`the hub index has no package ${key}`, "Correct the package's name or its namespace."), near };
  }
  const entryOf = (version: string): IndexEntry => readEntry(join(folder, `${version}.yml`), catalog.folder, files);
  const matching = versions.filter((version) => satisfies(version, range));
  const version = matching.find((each) => each === pinned) ?? matching.find((each) => !entryOf(each).isYanked);
  if (version) return found(entryOf(version), reference, version, setting);
  const usable = versions.filter((each) => !entryOf(each).isYanked);
  return refused(
    matching.length > 0
      ? `every version of ${key} that matches ${quoted(requirement)} is yanked`
      : `no version of ${key} matches ${quoted(requirement)}`,
    usable.length > 0 ? `Ask for a version that the index has: ${names(usable, "or")}.` : "Use another package.",
  );
}

function answerFor(reference: HubReference, pinned: string | undefined, setting: Setting): HubAnswer {
  const { files } = setting;
  const catalog = catalogFor(reference.namespace, setting);
  if (isUnknown(catalog)) return { kind: "unknown", ...catalog };
  const kind = files.kind(catalog.folder);
  if (kind === "folder") return findInCatalog(reference, pinned, catalog, setting);
  const index = `the hub index ${quoted(files.nameOf(catalog.folder))}`;
  if (!kind && !isAbsent(catalog.folder, files)) return { kind: "unknown", reason: `${index} cannot be read` };
  return { kind: "refused", detail: `${index} is not a folder`, hint: "Name the folder that holds the namespaces." };
}

/** The `hub` block of each node in the lockfile beside a dataflow. dora goes on without a lockfile that it cannot read. */
function pinsOf({ tree, folder, setting: { files } }: Flow): Map<string, Tree | undefined> {
  const lock = ifReadable(readYaml(join(folder, `${parse(tree.file.path).name}.dora-lock.yaml`), files));
  const sources = ["git_sources", "binary_sources"].flatMap((key) => entriesOf(field(lock, key)));
  return new Map(sources.map(({ key, value }) => [key.text, field(value, "hub")]));
}

export function hubResolver(flow: Flow): (reference: HubReference, nodeId: string) => HubAnswer {
  const pins = pinsOf(flow);
  const answer = memoize(answerFor, (reference, pinned, _setting) => [JSON.stringify(reference), pinned]);
  return (reference, nodeId) => {
    const [name, version] = ["name", "version"].map((key) => scalarField(pins.get(nodeId), key)?.text);
    return answer(reference, name === `${reference.namespace}/${reference.name}` ? version : undefined, flow.setting);
  };
}
