// Chooses the one version that judges from what the project's files claim, and reads a dataflow as that dora would.
import { dirname } from "node:path";
import { foldersUpFrom, projectAround } from "../../project/folders";
import { type SourceFile, Unreadable } from "../../source/file";
import type { Files } from "../../source/files";
import type { Versions } from "../dora/differences";
import { ASSUMED_DORA, Dora } from "../dora/dora";
import { NEWEST, RELEASES, type Release, type Version } from "../dora/releases";
import type { Flow, Setting } from "../model";
import { readFlowAs } from "../read";
import type { Claim } from "./claim";
import { claimsOfFolder } from "./claims-in-files";
import { claimsOf } from "./nodes";

const releasesOf = (versions: readonly Version[]): Release[] =>
  RELEASES.filter((release) => versions.some((version) => version.release === release));

function newestFirst(claims: readonly Claim[]): Claim[] {
  const rank = ({ versions }: Claim): number => RELEASES.indexOf(releasesOf(versions).at(-1) as Release);
  return claims.toSorted((a, b) => rank(b) - rank(a));
}

/** Each claim narrows the set, unless that would empty it. Within a step, the newest claim comes first. */
function narrow(steps: readonly (readonly Claim[])[]) {
  /** Oldest first. */
  let left: readonly Release[] = RELEASES;
  /** The claim that limited the versions most. */
  let decisive: Claim | undefined;
  /** Those that are left only because a checkout may be ahead of its number. */
  const ahead = new Set<Release>();
  for (const claim of steps.flatMap(newestFirst)) {
    const [own, next] = [releasesOf(claim.versions), releasesOf(claim.ahead)];
    const kept = left.filter((release) => own.includes(release) || next.includes(release));
    if (kept.length === 0) continue;
    for (const release of next) if (!own.includes(release)) ahead.add(release);
    if ((claim.limits || kept.length === 1) && (!decisive || kept.length < left.length)) decisive = claim;
    left = kept;
  }
  return { left, ahead, decisive };
}

/** `notes` are from a first reading of the graph, if there was one. */
function chooseDora(steps: readonly (readonly Claim[])[], files: Files, notes?: Flow["notes"]): Dora {
  const [needs, preferences] = [[...(notes?.needs.keys() ?? [])], [...(notes?.preferences ?? [])]];
  const { left, ahead, decisive } = narrow(steps);
  // A pin before our first release narrows nothing, but it shows that the project does not use the newest dora.
  const limiting = decisive ?? steps.flat().find(({ limits }) => limits);
  if (!limiting) return ASSUMED_DORA;
  const newest = left.at(-1) ?? NEWEST;
  const preferred = left.toReversed().toSorted((a, b) => Number(ahead.has(a)) - Number(ahead.has(b)));
  const [usual = newest] = preferred;
  const firstIn = (all: readonly Versions[]) => preferred.find((release) => all.every((each) => each.has(release)));
  const fitting = firstIn([...needs, ...preferences]) ?? firstIn(needs);
  const needsNewest = needs.some((versions) => versions.has(newest) && !versions.has(usual));
  const version = fitting ?? (needsNewest ? newest : usual);
  const isAssumed = !decisive && version === NEWEST;
  return new Dora(version, isAssumed ? ASSUMED_DORA.from : files.nameOf(limiting.dependency.file.path), left);
}

/** The graph's folder, and then each parent inside the project. */
function stepsAround({ path }: SourceFile, { files, cwd }: Setting): (readonly Claim[])[] {
  const folder = files.realPath(dirname(path)) ?? dirname(path);
  return foldersUpFrom(folder, projectAround(folder, cwd, files).folder).flatMap((each) => claimsOfFolder(each, files));
}

/** For a file that cannot be read as a dataflow. */
export function doraAround(file: SourceFile, setting: Setting): Dora {
  return setting.dora ?? chooseDora(stepsAround(file, setting), setting.files);
}

const isSame = (a: Dora, b: Dora): boolean =>
  a.version === b.version && a.from === b.from && a.possible.join() === b.possible.join();

/** The nodes and their fields help to tell the version, so the file is read again where they change the answer. */
export function readFlow(file: SourceFile, setting: Setting): Flow | Unreadable {
  const likely = doraAround(file, setting);
  const flow = readFlowAs(file, setting, likely);
  if (setting.dora || flow instanceof Unreadable) return flow;
  const ofNodes = new Set(flow.programs.flatMap((program) => claimsOf(program, flow)));
  const dora = chooseDora([[...ofNodes], ...stepsAround(file, setting)], setting.files, flow.notes);
  return isSame(dora, likely) ? flow : readFlowAs(file, setting, dora);
}
