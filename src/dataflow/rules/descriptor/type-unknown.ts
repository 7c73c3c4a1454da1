import { nearNames } from "../../../findings/near-names";
import { respellings } from "../../../findings/respelling";
import { names, quoted } from "../../../findings/wording";
import { entriesOf, field, type Scalar, scalarField, scalarsOf } from "../../../source/tree";
import { hasStrictTypes, typingOf } from "../../contracts/port-types";
import type { Flaw } from "../../dora/notes";
import type { Part } from "../../dora/written-node";
import type { FlowNode } from "../../model";
import { type DataflowRule, inNode } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";
import { parseUrn } from "../../typing/urns";

const PATTERNS = ["service-server", "service-client", "action-server", "action-client"];
const ANNOTATIONS = ["input_types", "output_types", "output_metadata"];

function unknownType(type: Scalar, known: ReadonlySet<string>): Flaw | undefined {
  const base = parseUrn(type.text)?.base;
  if (base !== undefined && known.has(base)) return undefined;
  const meant = (name: string): string[] => {
    const short = [...known].filter((each) => each.toLowerCase().endsWith(`/${name.toLowerCase()}`));
    return (short.length > 0 ? short : nearNames(name, known)).map((each) => each + type.text.slice(name.length));
  };
  return {
    at: type,
    detail: `${quoted(type.text)} is ${base === undefined ? "not written as `name` or `name[key=value]`" : "no known type"}`,
    hint: "Use a full name such as `std/media/v1/Image`, or define the type in `types/` beside the dataflow.",
    remedies: () => (base === undefined ? [] : respellings(type, meant(base))),
  };
}

function* faultsOf({ written }: FlowNode, part: Part, known: ReadonlySet<string>): Iterable<Flaw> {
  for (const table of ANNOTATIONS) {
    const entries = entriesOf(field(part.tree, table));
    if (entries.length === 0) continue;
    const side = table === "input_types" ? "inputs" : "outputs";
    const ports = new Set(
      side === "inputs"
        ? entriesOf(field(part.tree, side)).map(({ key }) => key.text)
        : scalarsOf(field(part.tree, side)).map(({ text }) => text),
    );
    for (const { key, value } of entries) {
      if (!ports.has(key.text) && written.outputsAreKnown) {
        yield {
          at: key,
          detail: `${quoted(table)} names ${quoted(key.text)}, which is not among the ${side}`,
          hint: `Name one of the ${side}: ${names(ports, "or")}.`,
          remedies: () => respellings(key, nearNames(key.text, ports)),
        };
      }
      const fault = value.kind === "scalar" && table !== "output_metadata" ? unknownType(value, known) : undefined;
      if (fault) yield fault;
    }
  }
  const pattern = scalarField(part.tree, "pattern");
  if (!pattern || PATTERNS.includes(pattern.text)) return;
  yield {
    at: pattern,
    detail: `${quoted(pattern.text)} is not a known pattern`,
    hint: `Use ${names(PATTERNS, "or")}.`,
    remedies: () => respellings(pattern, nearNames(pattern.text, PATTERNS)),
  };
}

export const typeUnknown: DataflowRule = {
  code: "TYPE_UNKNOWN",
  severity: "warning",
  summary: "An annotation names a type, a port or a pattern that does not exist",
  why: "Such an annotation checks nothing, though it looks as if it did. It is an error under `strict_types`.",
  remedy: "Use the type's full name, or define it in `types/`; annotate only ports that the node has.",
  examples: examplesIn(
    "plain",
    `${PLAIN}    input_types: {image: std/media/v1/Image}\n`,
    "std/media/v1/Image",
    "Image",
  ),
  mayReportErrors: hasStrictTypes,
  *check(flow) {
    const { known, severity } = typingOf(flow);
    if (!flow.dora.has("portTypes")) return;
    for (const node of flow.nodes) {
      for (const part of node.written.parts) {
        for (const text of faultsOf(node, part, known)) yield { ...inNode(node, text.at), ...text, severity };
      }
    }
  },
};
