// The version of dora that judges a graph.
import type { Commands } from "../../findings/commands";
import { BEHAVIOURS, type Behaviour, FIELD_VERSIONS, LENIENT, type NameVersions, type Versions } from "./differences";
import { isBefore, NEWEST, parseVersion, RELEASES, type Release, releaseName } from "./releases";

const LAST_BEFORE_1: Release = "0.5.0";

export const VERSION_HINT = `Give 0, 1, or a version of dora from ${RELEASES[0]} on, such as 0.3.13 or 1.0.0-rc.4.`;

export class Dora {
  constructor(
    readonly version: Release | typeof LENIENT,
    /** `flag`, `config`, `default`, or the name of the file that tells. */
    readonly from: string,
    /** The releases that the project may be using. No fix may write what one of them lacks. */
    readonly possible: readonly Release[] = [version === LENIENT ? LAST_BEFORE_1 : version],
  ) {}

  /** As in "dora 0.3.13 refuses it". */
  get name(): string {
    return `dora ${this.version === LENIENT ? "0.x" : releaseName(this.version)}`;
  }

  /** Nothing in the project tells its version, so it may be an older one. */
  get isAssumed(): boolean {
    return this.from === "default";
  }

  /** The user gave the version, and no file of the project. */
  get isNamed(): boolean {
    return this.from === "flag" || this.from === "config";
  }

  /** `--dora 0` counts as the newest release. */
  isAtLeast(release: Release): boolean {
    return this.version === LENIENT || !isBefore(this.version, release);
  }

  has(behaviour: Behaviour): boolean {
    return BEHAVIOURS[behaviour].has(this.version);
  }

  knows(table: NameVersions, name: string): boolean {
    return table.get(name)?.has(this.version) ?? true;
  }

  /** Whether a hint or a completion may name it. `--dora 0` takes the names of all versions, and offers those of 0.5. */
  offers(table: NameVersions, name: string): boolean {
    return table.get(name)?.has(this.version === LENIENT ? LAST_BEFORE_1 : this.version) ?? true;
  }

  /** The key of a node's deploy block. */
  get deployKey(): string {
    return this.offers(FIELD_VERSIONS.node, "deploy") ? "deploy" : "_unstable_deploy";
  }

  /** Whether each release that the project may be using is among these. */
  isSurelyIn(versions: Versions | undefined): boolean {
    return !versions || this.possible.every((release) => versions.has(release));
  }

  /** For a hint about something that other versions have: where this one comes from, and how to name another. */
  provenance({ option }: Commands): string {
    if (this.from === "flag") return `That version was named with ${option("--dora")}.`;
    if (this.from === "config") return "That version is from the config.";
    const reason = this.isAssumed ? "1.x is only assumed" : `That version is from ${this.from}`;
    return `${reason}: if you use another dora, name it with ${option("--dora")}.`;
  }
}

export const ASSUMED_DORA = new Dora(NEWEST, "default");
export const LENIENT_DORA = new Dora(LENIENT, "flag");

/** What `--dora` and the config take: 0, 1 or a version. */
export function namedDora(written: number | string, from: string): Dora | undefined {
  const text = String(written);
  if (text === LENIENT || text === NEWEST) return new Dora(text, from);
  const version = parseVersion(text);
  return version?.release && !version.isFork ? new Dora(version.release, from) : undefined;
}

/** As in "it came with dora 0.4.0". */
export function historyOf(versions: Versions, dora: Dora): string {
  const releases = RELEASES.filter((release) => versions.has(release));
  const later = releases.find((release) => !dora.isAtLeast(release));
  if (later) return `it came with dora ${releaseName(later)}`;
  const last = releases.at(-1);
  return last ? `dora ${releaseName(last)} was the last to have it` : `no dora from ${RELEASES[0]} on has it`;
}
