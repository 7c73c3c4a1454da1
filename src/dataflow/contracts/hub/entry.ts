// One version of a package in a hub index.
import { Unreadable } from "../../../source/file";
import { caching, type Files, leadsInside } from "../../../source/files";
import { booleanOf, field, itemsOf, type Scalar, scalarField, type Tree } from "../../../source/tree";
import { parseYaml } from "../../../source/yaml";
import type { Flaw } from "../../dora/notes";
import { headOf, record } from "../../dora/record";
import { anything, boolean, listOf, optional, type Shape, text } from "../../dora/shapes";
import type { ContractFile } from "../contract";
import { contractIn, flawsIn } from "../contract-file";
import { contractShape } from "../contract-shape";

const MAX_ENTRY_SIZE = 2 * 2 ** 20;

export interface IndexEntry extends ContractFile {
  readonly isYanked: boolean;
  readonly namespace?: Scalar | undefined;
  readonly source?: Tree | undefined;
}

const binary = record({
  what: "a binary",
  fields: { platform: text, url: text, sha256: text },
  required: ["platform", "url", "sha256"],
});

const sourceWith = (fallback: Shape): Shape =>
  record({
    what: "a source",
    fields: {
      git: optional(text),
      rev: optional(text),
      subdir: optional(text),
      binary: listOf(binary),
      "fallback-git": optional(fallback),
    },
  });

const entryShape = record({
  what: "an index entry",
  fields: {
    manifest: contractShape,
    source: sourceWith(sourceWith(anything)),
    published: optional(text),
    yanked: boolean,
    yank_reason: optional(text),
  },
  required: ["manifest", "source"],
});

export const readEntry = caching((path: string, catalog: string, files: Files): IndexEntry => {
  const file = files.read(path, { maxSize: MAX_ENTRY_SIZE });
  const unusable = (flaw: Flaw): IndexEntry => ({ contract: undefined, flaws: [flaw], isYanked: false });
  if (file instanceof Unreadable) return unusable(file);
  if (!leadsInside(catalog, path, files)) {
    return unusable({ at: file.top, detail: "a link leads out of the index", hint: "Put the file itself there." });
  }
  const tree = parseYaml(file);
  if (tree instanceof Unreadable) return unusable(tree);
  const manifest = field(tree, "manifest");
  return {
    contract: contractIn(manifest),
    flaws: flawsIn(tree, entryShape),
    isYanked: booleanOf(field(tree, "yanked")) === true,
    namespace: scalarField(manifest, "namespace"),
    source: field(tree, "source"),
  };
});

function gitFlaw(source: Tree, allowsLocal: boolean): string | undefined {
  const [git, rev, subdir] = ["git", "rev", "subdir"].map((key) => scalarField(source, key)?.text);
  if (git === undefined || rev === undefined) return "the source needs `git` and `rev`";
  const isLocal = /^(file:\/\/|[\\/]|[a-z]:[\\/])/i.test(git);
  if (isLocal && !allowsLocal) return "`git` is a local path, and DORA_HUB_ALLOW_LOCAL_SOURCES is not set";
  if (!isLocal && !/^(https:\/\/|ssh:\/\/|git@)/.test(git)) return "`git` is not an https or ssh address";
  if (!/^([\da-f]{40}|[\da-f]{64})$/i.test(rev)) return "`rev` is not a full commit hash";
  const leavesClone = subdir !== undefined && /^$|^[\\/~-]|^.:|(^|[\\/])\.\.($|[\\/])/.test(subdir);
  return leavesClone ? "`subdir` is not a folder inside the repository" : undefined;
}

function binaryFlaw(each: Tree): string | undefined {
  if (!scalarField(each, "url")?.text.startsWith("https://")) return "a binary's `url` is not https";
  return /^[\da-f]{64}$/i.test(scalarField(each, "sha256")?.text ?? "")
    ? undefined
    : "a binary's `sha256` is not 64 digits";
}

/** The machine that builds the graph may not be this one, so one usable binary is enough. */
export function sourceFlaws({ source }: IndexEntry, allowsLocal: boolean): Flaw[] {
  if (!source) return [];
  const binaries = itemsOf(field(source, "binary")).map(binaryFlaw);
  const fallback = binaries.length > 0 ? field(source, "fallback-git") : source;
  const ways = [...binaries, ...(fallback ? [gitFlaw(fallback, allowsLocal)] : [])];
  const detail = ways.includes(undefined) ? undefined : ways[0];
  return detail ? [{ at: headOf(source), detail, hint: "Correct the entry's `source`." }] : [];
}
