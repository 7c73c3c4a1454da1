// One entry of `nodes`, as its file has it. A field that dora would refuse affects only itself.
import type { Span, Unreadable } from "../../source/file";
import { MAX_NAME_LENGTH, MAX_NODES, nameTooLong, tooManyNodes } from "../../source/limits";
import {
  type Entry,
  entriesOf,
  field,
  isBlank,
  itemsOf,
  type Mapping,
  type Scalar,
  scalarField,
  scalarsOf,
  type Tree,
} from "../../source/tree";
import { type EnvLayer, readEnv } from "./env";
import { isMisplacedOption, node as nodeShape } from "./fields";
import { entriesMeant, outputNameIn } from "./lists";
import { checkKind, checkLogFields, operatorSource, repeatedOperators } from "./node-kinds";
import type { Site } from "./notes";
import { headOf } from "./record";
import { checkPortCount } from "./ros2";
import { MERGE_KEY } from "./shapes";

/** What holds ports and names code: the node itself, or one of its operators. */
export interface Part {
  readonly tree: Mapping;
  readonly runs: "path" | "python" | "shared-library" | "wasm";
  readonly program: Scalar | undefined;
  /** `operator/` where others must name the operator to reach its ports. */
  readonly prefix: string;
}

/** The fields that make what a part prints into one of its outputs. */
export const PRINTING_FIELDS = ["send_stdout_as", "send_logs_as"] as const;

export interface WrittenInput extends Entry {
  readonly part: Part;
  readonly source: Scalar | undefined;
  /** An item of a list: it gives only a source, whose output then names the port, or only a port. */
  readonly isBare?: true;
}

export interface Output {
  readonly part: Part;
  readonly name: string;
  /** What follows the node's id in a source. */
  readonly address: string;
  readonly at: Scalar;
}

export interface WrittenNode {
  /** `nodes[3]` for a node that has none. */
  readonly id: string;
  readonly idScalar: Scalar | undefined;
  readonly at: Span;
  readonly tree: Mapping;
  readonly parts: readonly Part[];
  readonly inputs: readonly WrittenInput[];
  /** By address. */
  readonly outputs: ReadonlyMap<string, Output>;
  /** False when `outputs` is not a list, so its names are unknown. */
  readonly outputsAreKnown: boolean;
  /** Highest precedence first. */
  readonly env: readonly EnvLayer[];
  readonly deploy: Tree | undefined;
}

function operatorPart(tree: Tree | undefined, isNamed: boolean, site: Site): Part[] {
  if (tree?.kind !== "mapping") return [];
  const source = operatorSource(tree, site);
  const program = source?.value.kind === "scalar" ? source.value : scalarField(source?.value, "source");
  const prefix = isNamed ? `${scalarField(tree, "id")?.text ?? ""}/` : "";
  return [{ tree, runs: (source?.key.text ?? "python") as Part["runs"], program, prefix }];
}

function partsOf(tree: Mapping, site: Site): Part[] {
  const kinds = checkKind(tree, site);
  const operators = itemsOf(field(tree, "operators"));
  if (operators.length > 1) checkLogFields(operators, site);
  const parts = operatorPart(field(tree, "operator"), false, site);
  for (const operator of operators) parts.push(...operatorPart(operator, true, site));
  const custom = field(tree, "custom");
  if (custom?.kind === "mapping") {
    const program = scalarField(custom, "path") ?? scalarField(custom, "source");
    parts.push({ tree: custom, runs: "path", program, prefix: "" });
  }
  // 1.x refuses ports beside an operator. They are still read, so that the refusal hides nothing.
  const hasMisplacedPorts =
    !site.dora.has("ignoresFieldsBesideWrapper") && (field(tree, "inputs") ?? field(tree, "outputs"));
  if (parts.length === 0 || kinds.length > 1 || hasMisplacedPorts) {
    parts.push({ tree, runs: "path", program: scalarField(tree, "path"), prefix: "" });
  }
  return parts;
}

const everyValue = ({ entries }: Mapping, key: string): Tree[] =>
  entries.filter((entry) => entry.key.text === key).map(({ value }) => value);

/** A list is refused where `inputs` or a source belongs, but what it holds is read, so that the refusal hides no leak. */
function inputsOf(part: Part): WrittenInput[] {
  const byPort = new Map<string, WrittenInput>();
  const listed: WrittenInput[] = [];
  for (const inputs of everyValue(part.tree, "inputs")) {
    for (const { key, value } of entriesMeant(inputs)) {
      if (key.text === MERGE_KEY || isMisplacedOption(key.text, value)) continue;
      const written = value.kind === "mapping" ? field(value, "source") : value;
      const source = written?.kind === "scalar" ? written : scalarsOf(written)[0];
      byPort.set(key.text, { key, value, part, source: source && isBlank(source) ? undefined : source });
      if (written?.kind === "list")
        for (const other of scalarsOf(written).slice(1)) listed.push({ key, value, part, source: other });
    }
    for (const item of scalarsOf(inputs)) {
      // A name with no `/` is a port, whose source is missing.
      const source = item.text.includes("/") ? item : undefined;
      listed.push({ key: outputNameIn(item), value: item, part, source, isBare: true });
    }
  }
  return Array.from(byPort.values()).concat(listed);
}

function readNode(tree: Mapping, id: string, site: Site): WrittenNode {
  const parts = partsOf(tree, site);
  const outputs = new Map<string, Output>();
  let outputsAreKnown = true;
  const hidden = parts[1] && repeatedOperators(itemsOf(field(tree, "operators")), site);
  for (const part of parts) {
    if (hidden?.has(part.tree)) continue;
    for (const list of everyValue(part.tree, "outputs")) {
      if (list.kind === "mapping" || (list.kind === "scalar" && list.text !== "")) outputsAreKnown = false;
      for (const at of scalarsOf(list)) {
        const address = part.prefix + at.text;
        if (!outputs.has(address)) outputs.set(address, { part, name: at.text, address, at });
      }
    }
  }
  const inputs = parts.flatMap(inputsOf);
  const ros2 = field(tree, "ros2");
  if (ros2) checkPortCount(ros2, { inputs: inputs.length > 0, outputs: outputs.size > 0 || !outputsAreKnown }, site);
  const layers = everyValue(tree, "env").concat(field(field(tree, "custom"), "envs") ?? []);
  const env = layers.reverse().map((layer) => readEnv(layer, site.dora));
  const older = field(tree, "_unstable_deploy");
  const deploy = field(older, "working_dir") ? older : (field(tree, "deploy") ?? older);
  const idScalar = idOf(tree);
  return { id, idScalar, at: idScalar ?? headOf(tree), tree, parts, inputs, outputs, outputsAreKnown, env, deploy };
}

function idOf(tree: Tree): Scalar | undefined {
  const id = entriesOf(tree).find(({ key }) => key.text === "id")?.value;
  return id?.kind === "scalar" && id.text !== "" ? id : undefined;
}

const isLong = (name: Scalar | undefined): boolean => name !== undefined && name.text.length > MAX_NAME_LENGTH;

function overlongName({ idScalar, inputs, outputs, parts }: WrittenNode): Span | undefined {
  if (isLong(idScalar)) return idScalar;
  for (const { key, source } of inputs) if (isLong(key) || isLong(source)) return isLong(key) ? key : source;
  for (const { at } of outputs.values()) if (isLong(at)) return at;
  return parts.find(({ prefix }) => prefix.length > MAX_NAME_LENGTH)?.tree;
}

export function readNodes(file: Tree, site: Site): WrittenNode[] | Unreadable {
  const trees = file.kind === "mapping" ? everyValue(file, "nodes").flatMap(itemsOf) : [];
  if (trees.length > MAX_NODES) return tooManyNodes(file.file.top);
  const nodes: WrittenNode[] = [];
  trees.forEach((tree, index) => {
    const id = idOf(tree)?.text ?? `nodes[${index}]`;
    const here = { ...site, subject: { node: site.within ? `${site.within.id}.${id}` : id } };
    nodeShape(tree, id, here);
    if (tree.kind === "mapping") nodes.push(readNode(tree, id, here));
  });
  const overlong = nodes.map(overlongName).find(Boolean);
  return overlong ? nameTooLong(overlong) : nodes;
}
