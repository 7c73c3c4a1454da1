// Nodes whose `build` installs a release from an index, while their code is read from the project's own copy.
import { asSuggestion } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { normalizedName } from "../../project/pyproject/name";
import { ifKnown } from "../../project/unknown";
import { isInside } from "../../source/files";
import type { FlowFault } from "../dora/notes";
import { derived, type Flow, type LocalProgram } from "../model";
import { requirementsIn, wholeBuildOf } from "./builds";
import { launchedProductOf } from "./products";
import { packageOfModule } from "./sources";
import { wrapperOf } from "./wrapper";

interface Copy {
  /** As the build names it. */
  readonly name: string;
  readonly folder: string;
}

/** The folder of the package whose command or module a program runs, and the names that an index may know it by. */
function packageRunBy(program: LocalProgram, flow: Flow): { names: string[]; folder: string } | undefined {
  if (!program.mayBeCommand && !/(bin|Scripts)[\\/]/.test(program.relative)) return undefined;
  const product = ifKnown(launchedProductOf(program, flow));
  const owner = product ? undefined : packageOfModule(program, flow);
  if (owner) return { names: [owner.name ?? ""], folder: owner.folder };
  if (!product?.packageName && !product?.entryPoint) return undefined;
  return { names: [product.packageName ?? "", product.name], folder: product.folder };
}

const INSTALLS = /\b(pip[\d.]*|pipx|uv|poetry|pixi|conda|mamba|cargo)\b.*\b(install|add)\b/;

/** The words of a line that may be the names of packages. */
const namesAmong = (words: readonly string[]): string[] =>
  words.flatMap((word) => /^\w[\w.-]*(?=$|[=<>~![@])/.exec(word) ?? []);

/** What the builds and wrappers take from an index: by name, from a list, or as a package's dependencies. */
function indexNamesOf(flow: Flow): string[] {
  const build = wholeBuildOf(flow);
  const wrappers = flow.localPrograms.flatMap((program) => wrapperOf(program, flow) ?? []);
  const installed = [build, ...wrappers].flatMap((each) => each.packages);
  const required = requirementsIn(installed, build.requirementFiles, flow);
  const unread = build.steps.filter(({ gap, packages, line }) => gap && !packages && INSTALLS.test(line));
  return [
    ...required.flatMap(({ name, source }) => (source === "path" ? [] : name)),
    ...build.fromIndex,
    ...namesAmong(unread.flatMap(({ line }) => line.split(/[\s"]/))),
    ...namesAmong(wrappers.flatMap((wrapper) => wrapper.added ?? [])),
  ];
}

/** By the id of the node. */
const releasedCopiesOf = derived((flow): ReadonlyMap<string, Copy> => {
  const fromIndex = new Map(indexNamesOf(flow).map((name) => [normalizedName(name), name]));
  const local = new Set(wholeBuildOf(flow).packages.map(({ folder }) => folder));
  const copies = new Map<string, Copy>();
  for (const program of fromIndex.size > 0 ? flow.localPrograms : []) {
    const run = packageRunBy(program, flow);
    const name = run?.names.map((each) => fromIndex.get(normalizedName(each))).find(Boolean);
    if (!run || !name || local.has(run.folder)) continue;
    const isInWrapper = wrapperOf(program, flow)?.packages.some(({ folder }) => folder === run.folder);
    if (!isInWrapper) copies.set(program.node.id, { name, folder: run.folder });
  }
  return copies;
});

/** A fault that rests on such a copy says so, and has no fix: the release may differ. */
export function withReleaseCaveat<Found extends FlowFault>(fault: Found, flow: Flow): Found {
  const places = fault.related?.filter(({ at }) => at.file !== fault.at.file) ?? [];
  if (places.length === 0) return fault;
  const copy = (fault.ends ?? [fault.subject.node ?? ""])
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
