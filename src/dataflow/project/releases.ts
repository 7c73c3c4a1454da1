// Nodes whose `build` installs a release from an index, while their code is read from the project's own copy.
import { asSuggestion } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { normalizedName } from "../../project/pyproject/name";
import { isUnknown } from "../../project/unknown";
import { isInside } from "../../source/files";
import type { FlowFault } from "../dora/notes";
import { derived, type Flow } from "../model";
import { type LocalProgram, localProgramsOf } from "../programs";
import { wholeBuildOf } from "./builds";
import { requirements } from "./location";
import { launchedProductOf } from "./products";
import { packageOfModule } from "./sources";

interface Copy {
  /** As the build names it. */
  readonly name: string;
  readonly folder: string;
}

function packageRunBy(
  program: LocalProgram,
  flow: Flow,
): { names: (string | undefined)[]; folder: string } | undefined {
  const product = launchedProductOf(program, flow);
  if (product && !isUnknown(product))
    return product.packageName || product.entryPoint
      ? { names: [product.packageName, product.name], folder: product.folder }
      : undefined;
  const owner = packageOfModule(program, flow);
  return owner && { names: [owner.name], folder: owner.folder };
}

/** By the id of the node. */
export const releasedCopiesOf = derived((flow): ReadonlyMap<string, Copy> => {
  const { steps } = wholeBuildOf(flow);
  const listed = [...new Set(steps.flatMap((step) => step.requirementFiles ?? []))]
    .flatMap((path) => requirements().requirementsInFile(path, flow.setting.files))
    .flatMap(({ name, source }) => (source === "path" ? [] : name));
  const named = [...listed, ...steps.flatMap((step) => step.fromIndex ?? [])];
  const fromIndex = new Map(named.map((name) => [normalizedName(name), name]));
  const local = new Set(steps.flatMap((step) => step.packages ?? []).map(({ folder }) => folder));
  const copies = new Map<string, Copy>();
  for (const program of fromIndex.size > 0 ? localProgramsOf(flow) : []) {
    const run =
      program.mayBeCommand || /(bin|Scripts)[\\/]/.test(program.relative) ? packageRunBy(program, flow) : undefined;
    const name = run?.names.map((each) => each && fromIndex.get(normalizedName(each))).find(Boolean);
    if (run && name && !local.has(run.folder)) copies.set(program.node.id, { name, folder: run.folder });
  }
  return copies;
});

function nodesIn({ subject }: FlowFault): string[] {
  const ends = "edge" in subject ? subject.edge.split(" -> ") : [];
  return [subject.node ?? "", ...ends.map((end) => end.replace(/\/.*/, ""))];
}

/** A fault that rests on such a copy says so, and has no fix: the release may differ. */
export function withReleaseCaveat<Found extends FlowFault>(fault: Found, flow: Flow): Found {
  const places = fault.related?.filter(({ at }) => at.file !== fault.at.file) ?? [];
  if (places.length === 0) return fault;
  const copy = nodesIn(fault)
    .map((id) => releasedCopiesOf(flow).get(id))
    .find((each) => each && places.some(({ at }) => isInside(each.folder, at.file.path)));
  if (!copy) return fault;
  const folder = quoted(flow.setting.files.nameOf(copy.folder));
  return {
    ...fault,
    detail: `${fault.detail} (read from the project's copy in ${folder}; \`build\` installs ${quoted(copy.name)} from an index, and that release may differ)`,
    remedies: () => fault.remedies?.().map(asSuggestion) ?? [],
  };
}
