// What one line of a manifest or a lock says about the version of dora.
import type { Dependency, Locked, Requirement } from "../../project/dependencies/dependency";
import { memoize } from "../../source/memo";
import { NEWEST, parseVersion, RELEASES, releaseAfter, type Version, versionOfRelease } from "../dora/releases";
import type { Ecosystem } from "./ranges";

export interface Claim {
  readonly versions: readonly Version[];
  /** The release after a locked git or path source, which may be ahead of its number. */
  readonly ahead: readonly Version[];
  /** False for a floor such as `>=0.3.9`, which says nothing against the newest dora. */
  readonly limits: boolean;
  readonly dependency: Dependency;
}

const ALL_VERSIONS = RELEASES.map(versionOfRelease);
/** A range is tried on these, and on the numbers that it names itself. */
const PUBLISHED = [
  ..."0.2.0 0.2.1 0.2.2 0.2.3 0.2.4 0.2.5 0.2.6 0.3.0 0.3.1 0.3.2 0.3.3 0.3.4".split(" "),
  ...RELEASES.filter((release) => release !== NEWEST),
  ..."1.0.0-rc.5 1.0.0 1.0.1 1.1.0".split(" "),
];
const LATE_IN_NEWEST = `${NEWEST}.999.0`;
const FAR_FUTURE = "999.0.0";

/** The names of dora's Python packages. Any other name that a claim is made for is a crate's. */
export const DISTRIBUTIONS = ["dora-rs", "dora-rs-cli"];

const ecosystemOf = ({ name }: Requirement): Ecosystem => (DISTRIBUTIONS.includes(name) ? "python" : "cargo");

/** A project with only checkouts of dora needs neither library of ranges. */
const ranges = () => require("./ranges") as typeof import("./ranges");

const rangeClaim = memoize(
  (specifier: string, ecosystem: Ecosystem): Pick<Claim, "versions" | "limits"> | undefined => {
    const admits = ranges().testFor(specifier, ecosystem);
    if (!admits) return undefined;
    const named = Array.from(specifier.matchAll(/\d+\.\d+(\.\d[\w.+-]*)?/g), ([text, patch]) =>
      patch ? text : `${text}.0`,
    );
    const versions = [...new Set([...named, ...PUBLISHED])].filter(admits).flatMap((text) => parseVersion(text) ?? []);
    if (admits(LATE_IN_NEWEST)) versions.push(versionOfRelease(NEWEST));
    return { versions, limits: !admits(FAR_FUTURE) };
  },
  (specifier, ecosystem) => [ecosystem, specifier],
);

export function claimOfRequirement(dependency: Requirement): Claim | undefined {
  const { source, specifier, tag } = dependency;
  if (source !== "index") {
    const tagged = tag && parseVersion(tag);
    return { versions: tagged ? [tagged] : ALL_VERSIONS, ahead: [], limits: true, dependency };
  }
  const range = rangeClaim(specifier, ecosystemOf(dependency));
  return range && { ...range, ahead: [], dependency };
}

function claimOfEntry(dependency: Locked): Claim | undefined {
  const { source, tag, version: number } = dependency;
  const isCheckout = source !== "index";
  const tagged = tag && parseVersion(tag);
  // At the tag rc.1, and for six weeks after it, dora's manifests said 0.2.1.
  const version = tagged || parseVersion(isCheckout && number === "0.2.1" ? "1.0.0-rc.1" : number);
  if (!version) return undefined;
  const next = isCheckout && !tagged && version.release && releaseAfter(version.release);
  return { versions: [version], ahead: next ? [versionOfRelease(next)] : [], limits: true, dependency };
}

/** Whether a manifest has moved on since its lock was written. */
export function contradicts(requirement: Requirement, locked: Locked): boolean {
  if (requirement.source !== "index")
    return locked.source === "index" || (!!requirement.tag && requirement.tag !== locked.tag);
  return ranges().testFor(requirement.specifier, ecosystemOf(requirement))?.(locked.version) === false;
}

/** One claim for several entries of a lock, of which a node may use any. */
export function claimOfLock(entries: readonly Locked[]): Claim | undefined {
  const all = entries.flatMap((entry) => claimOfEntry(entry) ?? []);
  const [versions, ahead] = [all.flatMap((each) => each.versions), all.flatMap((each) => each.ahead)];
  return all[0] && { ...all[0], versions, ahead };
}
