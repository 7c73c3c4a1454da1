import { quoted } from "../../findings/wording";
import { type Files, under } from "../../source/files";
import { isAbsent } from "../folders";
import type { Built, LocalPackage, Product } from "../product";
import type { Lack, Unknown } from "../unknown";

/** What one line of a `build` does, as far as the files tell. */
export interface Step {
  readonly built?: readonly Built[];
  /** What it may make beside `built`. `files` are single files, such as downloads. */
  readonly alsoMakes: "nothing" | "commands" | "files" | "anything";
  /** It may bring a folder from elsewhere, which the builds of later nodes can use. */
  readonly fetches?: boolean;
  /** The packages of the project that it builds or installs. */
  readonly packages?: readonly LocalPackage[];
  /** The names of the packages that it takes from an index or from git. */
  readonly fromIndex?: readonly string[];
  /** The Python requirements on the line, as written: `dora-rs==0.3.13`. */
  readonly requirements?: readonly string[];
  readonly requirementFiles?: readonly string[];
  /** Where the Python packages that it installs keep their modules. */
  readonly sourceFolders?: readonly string[];
  /** The virtual environment that uv makes or fills. */
  readonly environment?: string | undefined;
  /** The commands that uv leaves out, because their project has no build system. */
  readonly unpackaged?: readonly Product[];
  readonly lacks?: readonly Lack[];
  /** Why `built` may be incomplete: the line, or a file that it reads, is not understood. */
  readonly gap?: Unknown | undefined;
}

/** A line that surely fails, and so makes nothing. */
export function failing(...lacks: Lack[]): Step {
  return { alsoMakes: "nothing", lacks };
}

/** A line whose files were not read. */
export function unread(gap: Unknown): Step {
  return gap.lack ? { ...failing(gap.lack), gap } : { alsoMakes: "anything", gap };
}

/** `words` are the program, command or flag whose effect is unknown. */
export function notUnderstood(...words: string[]): Step {
  return unread({
    reason: `its \`build\` uses ${quoted(words.filter(Boolean).join(" "))}, whose effect is not known; plain lines of pip, uv, cargo, cmake and compilers are followed`,
  });
}

/** The paths among `words` that are not there. With no shell, a `*` is a plain letter of a file's name. */
export function lacksAmong(words: readonly string[], kind: Lack["kind"], cwd: string, files: Files): Lack[] {
  return words
    .map((word): Lack => ({ kind: word.includes("*") ? "wildcard" : kind, word, path: under(cwd, word) }))
    .filter(({ path }) => isAbsent(path, files));
}
