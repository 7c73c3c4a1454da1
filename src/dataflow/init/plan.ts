// What `registry init` would write. Nothing here writes.
import { basename, join } from "node:path";
import { quoted } from "../../findings/wording";
import { SourceFile, Unreadable } from "../../source/file";
import type { Files } from "../../source/files";
import { parseYaml } from "../../source/yaml";
import type { Flow } from "../model";
import type { Policy } from "../policy";
import { manifestReader } from "../registry/manifest-file";
import { manifestFolder, type Registry } from "../registry/registry";
import { draftsFor, SIDES } from "./drafts";
import { type PortSchema, schemasFor } from "./schemas";
import { manifestText, reviewNotesFor, vocabularyEntry } from "./text";

export interface NodeNote {
  node: string;
  reason: string;
}

export interface InitPlan {
  /** By path. None of these exists. */
  readonly manifests: ReadonlyMap<string, string>;
  /** The entries that the vocabulary lacks. */
  readonly vocabulary: string;
  /** Nodes that get no manifest. */
  readonly skipped: readonly NodeNote[];
  /** Nodes that get one, which a person must look at first. */
  readonly review: readonly NodeNote[];
}

/** One manifest that breaks the registry's schema would fail every graph, so it is tried before it is written. */
function whyInvalid(file: SourceFile, read: ReturnType<typeof manifestReader>): string | undefined {
  const tree = parseYaml(file);
  const result = read instanceof Unreadable ? [read] : tree instanceof Unreadable ? [tree] : read(tree);
  return Array.isArray(result) ? `its manifest must be written by hand: ${result[0]?.detail}` : undefined;
}

export function planInit(flows: readonly Flow[], registry: Registry, policy: Policy, files: Files): InitPlan {
  const drafted = draftsFor(flows, registry);
  const schemaOf = schemasFor(drafted, registry);
  const read = manifestReader(registry.root, files);
  const folder = manifestFolder(registry.root);
  // Many file systems take two names that differ only in case for one file.
  const taken = new Set(files.list(folder).map((name) => name.toLowerCase()));
  const manifests = new Map<string, string>();
  const schemas = new Map<string, PortSchema>();
  const [skipped, review]: [NodeNote[], NodeNote[]] = [[...drafted.refused], []];
  for (const draft of drafted.drafts) {
    const { id } = draft;
    const [name, path] = [`${id}.yaml`, join(folder, `${id}.yaml`)];
    const text = manifestText(draft, (side, port) => schemaOf(id, side, port).name, policy);
    const isFree = basename(path) === name && !name.startsWith(".") && !taken.has(name.toLowerCase());
    const problem = isFree
      ? whyInvalid(new SourceFile(path, name, text), read)
      : `the file name ${quoted(name)} is taken, or cannot be used`;
    if (problem) {
      skipped.push({ node: id, reason: problem });
      continue;
    }
    taken.add(name.toLowerCase());
    manifests.set(path, text);
    for (const reason of reviewNotesFor(draft, policy)) review.push({ node: id, reason });
    for (const schema of SIDES.flatMap((side) => Array.from(draft[side].keys(), (port) => schemaOf(id, side, port)))) {
      if (!registry.vocabulary?.entries.has(schema.name)) schemas.set(schema.name, schema);
    }
  }
  return { manifests, vocabulary: Array.from(schemas.values(), vocabularyEntry).join(""), skipped, review };
}
