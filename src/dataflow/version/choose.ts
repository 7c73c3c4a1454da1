// From what the project's files claim, to the one version that judges.
import type { Files } from "../../source/files";
import type { Versions } from "../dora/differences";
import { ASSUMED_DORA, Dora } from "../dora/dora";
import { NEWEST, RELEASES, type Release, type Version } from "../dora/releases";
import type { Flow } from "../model";
import type { Claim } from "./claim";

const releasesOf = (versions: readonly Version[]): Release[] =>
  RELEASES.filter((release) => versions.some((version) => version.release === release));

function newestFirst(claims: readonly Claim[]): Claim[] {
  const rank = ({ versions }: Claim): number => RELEASES.indexOf(releasesOf(versions).at(-1) as Release);
  return claims.toSorted((a, b) => rank(b) - rank(a));
}

interface Narrowed {
  /** Oldest first. */
  readonly left: readonly Release[];
  /** Those that are left only because a checkout may be ahead of its number. */
  readonly ahead: ReadonlySet<Release>;
  /** The claim that limited the versions most. */
  readonly decisive: Claim | undefined;
}

/** Each claim narrows the set, unless that would empty it. Within a step, the newest claim comes first. */
function narrow(steps: readonly (readonly Claim[])[]): Narrowed {
  let left: readonly Release[] = RELEASES;
  let decisive: Claim | undefined;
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
export function chooseDora(steps: readonly (readonly Claim[])[], files: Files, notes?: Flow["notes"]): Dora {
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
