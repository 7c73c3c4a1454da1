import type { RuleDoc, RuledFault } from "../findings/rule";
import type { FlowFault } from "./dora/notes";
import { derived, type Edge, edgeName, type Flow, type FlowNode } from "./model";
import type { Manifest } from "./registry/manifest";
import type { Registry } from "./registry/registry";

/** Which of the shipped projects an example is a graph of. The default is `tabletop`; `plain` has no registry. */
export interface ExampleSetup {
  readonly project?: "plain" | "flawed";
  readonly embodiment?: string;
}

type Faults = Iterable<FlowFault & Pick<RuledFault, "followUp">>;

export type DataflowRule = RuleDoc<ExampleSetup> &
  (
    | { readonly needs: "nothing" | "plain mode" | "registry mode"; check(flow: Flow): Faults }
    | {
        /** A `bridge` is known by its manifest. */
        readonly needs: "manifests" | "a bridge";
        check(flow: Flow, registry: Registry, earlier: readonly RuledFault[]): Faults;
      }
  );

type Place = Pick<FlowFault, "subject" | "at" | "anchor" | "within">;

export function onNode({ id, written, scope }: FlowNode): Place {
  return { subject: { node: id }, at: written.at, anchor: written.at, within: scope.use };
}

/** For a fault in one value of a node. */
export function inNode({ id, scope }: FlowNode, at: Place["at"]): Place {
  return { subject: { node: id }, at, within: scope.use };
}

export function onEdge(edge: Edge): Place {
  const { key, source } = edge.input;
  return { subject: { edge: edgeName(edge) }, at: source ?? key, anchor: key, within: edge.to.scope.use };
}

export type VettedNode = FlowNode & { readonly manifest: Manifest };

export const vettedNodes = derived(({ nodes }): readonly VettedNode[] =>
  nodes.filter((node): node is VettedNode => node.manifest !== undefined),
);
