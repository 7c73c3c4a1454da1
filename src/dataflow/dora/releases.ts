// dora's releases, and what a version number stands for. A new release is a new row here and in `differences.ts`.

/** Oldest first, each with its message format. A daemon accepts only the nodes that have its own format. */
const MESSAGE_FORMATS = {
  "0.3.5": "0.3.5",
  "0.3.6": "0.4",
  "0.3.7": "0.4",
  "0.3.8": "0.4",
  "0.3.9": "0.4",
  "0.3.10": "0.4",
  "0.3.11": "0.4",
  "0.3.12": "0.5",
  "0.3.13": "0.6",
  "0.4.0": "0.7",
  "0.4.1": "0.7",
  "0.5.0": "0.8",
  "1.0.0-rc.1": "rc.1",
  "1.0.0-rc.3": "rc.3",
  "1.0.0-rc.4": "rc.4",
  "1": "1",
} as const;

/** `1` is all of 1.x, which promises one file format and one message format. */
export type Release = keyof typeof MESSAGE_FORMATS;

export const NEWEST: Release = "1";

// JavaScript lists a key that looks like an integer first.
export const RELEASES = [...Object.keys(MESSAGE_FORMATS).filter((each) => each !== NEWEST), NEWEST] as Release[];

/** The candidates for 1.0, by the number that they report. The tag rc.3 reports rc.2. */
const CANDIDATES: Readonly<Record<number, Release>> = {
  1: "1.0.0-rc.1",
  2: "1.0.0-rc.3",
  3: "1.0.0-rc.3",
  4: "1.0.0-rc.4",
};

export interface Version {
  /** As it was written. */
  readonly text: string;
  /** The release whose dataflow files it reads. None for a version that is older or newer than all that we know. */
  readonly release: Release | undefined;
  /** Two versions can talk to one daemon when this is equal. */
  readonly format: string;
  /** No release has this number, and `release` is the one before it. */
  readonly isFork?: true;
}

const VERSION = /^v?(\d{1,4})\.(\d{1,4})(?:\.(\d{1,4}))?(?:[-.]?([a-z]+)[-.]?(\d{0,4}))?(?:[-+.][\w.+-]*)?$/i;

const isRelease = (text: string): text is Release => Object.hasOwn(MESSAGE_FORMATS, text);

export function versionOfRelease(release: Release): Version {
  return { text: release === NEWEST ? "1.x" : release, release, format: MESSAGE_FORMATS[release] };
}

/** Reads Cargo's spelling and Python's: `0.3.13`, `1.0.0-rc.4`, `1.0.0rc4`. */
export function parseVersion(text: string): Version | undefined {
  const [, major, minor, patch = "0", label = "", count = ""] = VERSION.exec(text.trim()) ?? [];
  if (major === undefined) return undefined;
  const number = [major, minor, patch].map(Number).join(".");
  if (number === "1.0.0" && label.toLowerCase() === "rc") {
    const release = CANDIDATES[Number(count)];
    // A later candidate has the file format of 1.0, and nobody promised that it has the message format.
    return release ? { ...versionOfRelease(release), text } : { text, release: NEWEST, format: `rc.${count}` };
  }
  const release = Number(major) === 1 ? NEWEST : number;
  if (isRelease(release)) return { ...versionOfRelease(release), text };
  // A fork may count on from a release, as in 0.3.14.
  const base = RELEASES.findLast((each) => each.startsWith(`${major}.${minor}.`));
  const isFork = base !== undefined && Number(base.split(".")[2]) < Number(patch);
  return isFork ? { ...versionOfRelease(base), text, isFork } : { text, release: undefined, format: number };
}

export function canTalk(a: Version, b: Version): boolean {
  return a.format === b.format;
}

export const isBefore = (a: Release, b: Release): boolean => RELEASES.indexOf(a) < RELEASES.indexOf(b);

export function releaseAfter(release: Release): Release | undefined {
  return RELEASES[RELEASES.indexOf(release) + 1];
}

/** As a message names it. */
export function releaseName(release: Release): string {
  return versionOfRelease(release).text;
}
