import type { Fault, RuleDoc, RuledFault } from "../findings/rule";
import type { Span } from "../source/file";
import type { FlowFault } from "./dora/notes";
import {
  derived,
  type Edge,
  edgeName,
  type Flow,
  type FlowNode,
  type Program,
  type Setting,
  sourceText,
} from "./model";
import type { Manifest } from "./registry/manifest";
import type { Registry } from "./registry/registry";

/** Which project an example is a graph of: a folder of tests/fixtures/projects, or by default examples/tabletop. */
export interface ExampleSetup {
  readonly project?: string;
  readonly embodiment?: string;
}

export type { FlowFault };

type Faults = Iterable<FlowFault & Pick<RuledFault, "followUp">>;

/** A rule only reads the flow, so the order of the rules decides no verdict. */
export interface DataflowRule extends RuleDoc<ExampleSetup> {
  /**
   * By default it always runs. `registry mode` includes a broken registry, so that rule may not read manifests. The last
   * two need a sound registry, and the very last also a graph with a simulator.
   */
  readonly needs?: "plain mode" | "registry mode" | "manifests" | "a bridge";
  check(flow: Flow): Faults;
  /** A second check, which runs only when no rule's first check found an error. */
  checkIfValid?(flow: Flow): Faults;
  /** For a warning rule: whether a fault may have `severity: "error"` in this flow. Otherwise none can. */
  mayReportErrors?(flow: Flow): boolean;
  /** A remedy that adds such a warning changes what the graph means, and so is only a suggestion. */
  readonly blocksFixes?: true;
  /** Its warning means that a node would not start, so `preflight` makes it an error. */
  readonly stopsStart?: true;
}

/** A rule of `registry lint`. Its examples are the text of `file`, or are appended to it, in the `tabletop` project. */
export interface RegistryRule
  extends RuleDoc<{ readonly file: string; readonly badFile?: string; readonly appends?: true }> {
  /** The code that its findings carry, where that is the code of a dataflow rule. */
  readonly reportedAs?: string;
  check(registry: Registry, setting: Pick<Setting, "policy" | "files">): Iterable<Fault>;
}

type Place = Pick<FlowFault, "subject" | "at" | "anchor" | "within" | "ends">;

export function onNode({ id, written, scope }: FlowNode): Place {
  return { subject: { node: id }, at: written.at, anchor: written.at, within: scope.use };
}

/** For a fault in one value of a node. */
export function inNode({ id, scope }: FlowNode, at: Place["at"]): Place {
  return { subject: { node: id }, at, within: scope.use };
}

export const onProgram = ({ node, at }: Program): Place => inNode(node, at);

export function onEdge(edge: Edge): Place {
  const { key, source } = edge.input;
  const ends = edge.from ? [edge.from.id, edge.to.id] : [edge.to.id];
  return { subject: { edge: edgeName(edge) }, at: source ?? key, anchor: key, within: edge.to.scope.use, ends };
}

/** For a fault in the input's name, and not in its source. */
export const onPort = (edge: Edge): Place => ({ ...onEdge(edge), at: edge.input.key });

/** The same with the edge's parts as fields, for the codes on which callers of the lab's validator read those. */
export function onInput(edge: Edge): Place & Pick<FlowFault, "details"> {
  const subject = { edge: edgeName(edge), node: edge.to.id };
  return { ...onEdge(edge), subject, details: { input: edge.port, source: sourceText(edge) } };
}

export type VettedNode = FlowNode & { readonly manifest: Manifest };

export const vettedNodes = derived(({ nodes }): readonly VettedNode[] =>
  nodes.filter((node): node is VettedNode => node.manifest !== undefined),
);

/** As in `nodes/camera.py:12`. */
export const lineOf = ({ file, start }: Span): string => `${file.name}:${file.lineOf(start)}`;
