// The `dora-node.yml` that lies beside a node's program, or above it.
import { dirname, isAbsolute, join, normalize } from "node:path";
import { quoted } from "../../findings/wording";
import { type Span, Unreadable } from "../../source/file";
import { type Files, isInside } from "../../source/files";
import { entriesOf, field, scalarField, type Tree } from "../../source/tree";
import { parseYaml } from "../../source/yaml";
import { isPortName } from "../dora/ids";
import { Notes, refuse, type Site } from "../dora/notes";
import { record } from "../dora/record";
import {
  anything,
  boolean,
  choice,
  integer,
  listOf,
  mapOf,
  optional,
  type Shape,
  text,
  textLike,
} from "../dora/shapes";
import type { LocalProgram } from "../programs";
import { typeDefinition } from "./definitions";

const MAX_CONTRACT_SIZE = 2 ** 20;

const portsOf = (what: string, more: Record<string, Shape>): Shape =>
  mapOf(
    optional(record({ what, fields: { type: optional(text), description: optional(text), ...more } })),
    textLike((port) => isPortName(port) && !port.includes("/"), "a mapping of port names without `/`"),
  );

const contractFile = record({
  what: "`dora-node.yml`",
  fields: {
    apiVersion: integer(1, 1),
    name: text,
    namespace: text,
    runtime: choice(["python", "rust", "c", "cpp"]),
    entrypoint: textLike(
      (path) => path !== "" && !isAbsolute(path) && !path.split(/[\\/]/).includes(".."),
      "a relative path without `..`",
    ),
    inputs: portsOf("an input", { required: optional(boolean) }),
    outputs: portsOf("an output", {}),
    env: mapOf(
      optional(record({ what: "a variable", fields: { type: anything, default: anything, description: anything } })),
    ),
    types: mapOf(typeDefinition),
    description: optional(text),
    categories: listOf(text),
    keywords: listOf(text),
    build: optional(text),
    platforms: listOf(text),
    dora: optional(text),
    requirements: anything,
    example: anything,
  },
  required: ["apiVersion", "name", "namespace", "runtime", "entrypoint"],
});

export interface Contract {
  readonly tree: Tree;
  readonly entrypoint: Span & { readonly text: string };
  readonly inputs: ReadonlyMap<string, Tree>;
  readonly outputs: ReadonlyMap<string, Tree>;
  readonly types: readonly string[];
}

function readContract(path: string, files: Files, site: Site): Contract | undefined {
  const file = files.read(path, { maxSize: MAX_CONTRACT_SIZE });
  const tree = file instanceof Unreadable ? file : parseYaml(file);
  const own = { ...site, notes: new Notes(), refusal: "NODE_CONTRACT" as const };
  if (tree instanceof Unreadable) refuse(own, tree.at, tree.detail, tree.hint);
  else {
    contractFile(tree, "dora-node.yml", own);
    const namespace = `${scalarField(tree, "namespace")?.text}/`;
    for (const { key } of entriesOf(field(tree, "types")).filter((entry) => !entry.key.text.startsWith(namespace))) {
      refuse(
        own,
        key,
        `${quoted(key.text)} is outside the package's namespace`,
        `Start its name with ${quoted(namespace)}.`,
      );
    }
  }
  const faults = own.notes.of("NODE_CONTRACT");
  for (const fault of faults) {
    site.notes.add("NODE_CONTRACT", { ...fault, detail: `dora skips this contract: ${fault.detail}` });
  }
  const entrypoint = tree instanceof Unreadable ? undefined : scalarField(tree, "entrypoint");
  if (tree instanceof Unreadable || !entrypoint || faults.length > 0) return undefined;
  const ports = (side: string) => new Map(entriesOf(field(tree, side)).map(({ key, value }) => [key.text, value]));
  return { tree, entrypoint, inputs: ports("inputs"), outputs: ports("outputs"), types: [...ports("types").keys()] };
}

function nearestContractFile(program: string, base: string, files: Files): string | undefined {
  if (!isInside(base, program)) return undefined;
  for (let folder = dirname(program); folder.length >= base.length; folder = dirname(folder)) {
    const path = join(folder, "dora-node.yml");
    if (files.kind(path)) return path;
    if (folder === base) break;
  }
  return undefined;
}

/** Finds the contract that applies to a program. Each file is read, and each program looked up, once. */
export function contractFinder(
  base: string,
  files: Files,
): (program: LocalProgram, site: () => Site) => Contract | undefined {
  const nearest = new Map<string, string | undefined>();
  const contracts = new Map<string, Contract | undefined>();
  return ({ path, at, mayBeCommand }, site) => {
    if (!nearest.has(path)) nearest.set(path, nearestContractFile(normalize(path), base, files));
    const file = nearest.get(path);
    if (!file) return undefined;
    if (!contracts.has(file)) contracts.set(file, readContract(file, files, site()));
    const contract = contracts.get(file);
    if (!contract || join(dirname(file), contract.entrypoint.text) === normalize(path)) return contract;
    if (mayBeCommand) return undefined;
    refuse(
      { ...site(), refusal: "NODE_CONTRACT" },
      at,
      `the nearest \`dora-node.yml\` is for ${quoted(contract.entrypoint.text)}, so dora does not apply it to this node`,
      "Make its `entrypoint` name this program, or give this program a folder and a contract of its own.",
      { related: [{ message: "its entrypoint", at: contract.entrypoint }] },
    );
    return undefined;
  };
}
