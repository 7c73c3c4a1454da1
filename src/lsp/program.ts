// What the files behind a node say about it.
import { fits, isPattern, type Name } from "../code/names";
import { codeOf } from "../dataflow/code/code";
import { contractOf } from "../dataflow/contracts/node-contract";
import type { Part } from "../dataflow/dora/written-node";
import type { Flow, FlowNode } from "../dataflow/model";
import { sourceOf } from "../dataflow/project/sources";
import { ifKnown, isUnknown } from "../project/unknown";
import { SourceFile, type Span } from "../source/file";

/** A port or a variable, with the parts of its node that may use it. */
export interface NodeName {
  readonly node: FlowNode;
  readonly parts: readonly Part[];
  readonly side: "inputs" | "outputs" | "env";
  readonly text: string;
}

function namesInCode({ node, side }: NodeName, part: Part, flow: Flow): readonly Name[] {
  const code = codeOf(node, part, flow);
  if (isUnknown(code)) return [];
  return side === "env" ? code.facts.env : code.facts[side].names;
}

/** Where the code handles an input, sends an output or reads a variable. A pattern counts only if no whole name does. */
export function placesInCode(name: NodeName, flow: Flow): Span[] {
  return name.parts.flatMap((part) => {
    const fitting = namesInCode(name, part, flow).filter(({ text }) => fits(text, name.text));
    const whole = fitting.filter(({ text }) => !isPattern(text));
    return (whole.length > 0 ? whole : fitting).map(({ at }) => at);
  });
}

/** The whole names of the same kind that the code of a part or the contract has, each with its first place. */
export function knownNames(name: NodeName, part: Part, flow: Flow): Map<string, Span> {
  const known = new Map<string, Span>();
  const declared = [...(contractOf(name.node, flow)?.[name.side].values() ?? [])];
  const inContract = declared.map(({ key }) => ({ text: key.text, at: key }));
  for (const { text, at } of [...namesInCode(name, part, flow), ...inContract]) {
    if (!isPattern(text) && !known.has(text)) known.set(text, at);
  }
  return known;
}

/** The top of the program's source, or else of the program itself if that is text. */
export function programStart(node: FlowNode, part: Part, flow: Flow): Span[] {
  const { files } = flow.setting;
  const program = node.programs.find((each) => each.part === part);
  const start = program && ifKnown(sourceOf(program, flow));
  const paths = start?.files ?? (program?.origin === "file" ? [program.path] : []);
  return paths.map((path) => files.read(path)).flatMap((file) => (file instanceof SourceFile ? [file.top] : []));
}
