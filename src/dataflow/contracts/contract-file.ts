// Reads a node's contract: a `dora-node.yml`, or its copy in a hub index.
import { quoted } from "../../findings/wording";
import { Unreadable } from "../../source/file";
import { caching, type Files } from "../../source/files";
import { entriesOf, field, itemsOf, type Scalar, scalarField, type Tree } from "../../source/tree";
import { readYaml } from "../../source/yaml";
import { type Flaw, siteIn } from "../dora/notes";
import type { Shape } from "../dora/shapes";
import { parseUrn } from "../typing/urns";
import type { Contract, ContractFile } from "./contract";
import { ARROW_PRIMITIVES, contractShape } from "./contract-shape";

const MAX_CONTRACT_SIZE = 2 ** 20;
const DEEPEST_LIST = 8;

/** What dora would refuse in a file that is not the dataflow. */
export function flawsIn(tree: Tree, shape: Shape): readonly Flaw[] {
  const site = siteIn(tree.file);
  shape(tree, tree.file.name, site);
  return site.notes.of("GRAPH_INVALID");
}

export function contractIn(tree: Tree | undefined): Contract | undefined {
  const entrypoint = scalarField(tree, "entrypoint");
  if (!entrypoint) return undefined;
  const table = (key: string) => new Map(entriesOf(field(tree, key)).map((entry) => [entry.key.text, entry]));
  return { entrypoint, inputs: table("inputs"), outputs: table("outputs"), env: table("env"), types: table("types") };
}

export const readContractFile = caching((path: string, files: Files): ContractFile => {
  const tree = readYaml(path, files, { maxSize: MAX_CONTRACT_SIZE });
  if (tree instanceof Unreadable) return { contract: undefined, flaws: [tree] };
  return { contract: contractIn(tree), flaws: flawsIn(tree, contractShape) };
});

/** The types that a contract names and nobody defines. `known` need not hold the contract's own. */
export function unknownTypesIn({ inputs, outputs, types }: Contract, known: ReadonlySet<string>): Flaw[] {
  const isKnown = (urn: string): boolean => [known, types].some((each) => each.has(parseUrn(urn)?.base ?? urn));
  let shortNames: Set<string> | undefined;
  const isFieldType = (written: string): boolean => {
    let type = written.trim();
    for (let depth = 0; depth < DEEPEST_LIST && /^List<.*>$/.test(type); depth++) type = type.slice(5, -1).trim();
    shortNames ??= new Set([...known, ...types.keys()].flatMap(endingsOf));
    return ARROW_PRIMITIVES.includes(type) || isKnown(type) || shortNames.has(type);
  };
  const typesOf = (owners: readonly Tree[]): Scalar[] => owners.flatMap((owner) => scalarField(owner, "type") ?? []);
  const ofPorts = typesOf([...inputs.values(), ...outputs.values()].map(({ value }) => value));
  const ofFields = typesOf([...types.values()].flatMap(({ value }) => itemsOf(field(value, "fields"))));
  return [...ofPorts.filter(({ text }) => !isKnown(text)), ...ofFields.filter(({ text }) => !isFieldType(text))].map(
    (at) => ({
      at,
      detail: `there is no type ${quoted(at.text)}`,
      hint: "Use a standard type, or define this one under `types`.",
    }),
  );
}

/** `T` and `v1/T` for `a/v1/T`. */
function endingsOf(urn: string): string[] {
  const steps = urn.split("/").slice(-DEEPEST_LIST);
  return steps.map((_, index) => steps.slice(index).join("/"));
}
