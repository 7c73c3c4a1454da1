import { fits } from "../../../code/names";
import { asSuggestion, type Remedy } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { ifKnown } from "../../../project/unknown";
import { codeOf, nodesWithCodeOf } from "../../code/code";
import { readOutputsOf, type Unused, useOfOutput } from "../../code/ports";
import { isOutsideAdjacentContract } from "../../contracts/node-contract";
import type { Output } from "../../dora/written-node";
import type { Edge, Flow, FlowNode } from "../../model";
import { outputRenaming } from "../../remedies/ports";
import { type DataflowRule, type FlowFault, inNode } from "../../rule";
import { examplesIn, IRRIGATION } from "../../rule-examples";
import { listed, placesOf } from "./wording";

/** So many unknown outputs of one node have one cause, such as a graph for another version of its code. */
const ONE_CAUSE = 3;

const LISTED_AND_READ = IRRIGATION.slice(IRRIGATION.indexOf("[moisture]"));

interface Unsent {
  readonly output: Output;
  readonly readers: readonly Edge[];
  readonly use: Unused;
}

function renamings(node: FlowNode, { output, readers, use }: Unsent, flow: Flow): Remedy[] {
  const to = ({ text: name }: { text: string }): Remedy => ({
    title: `change the output ${quoted(output.name)} to ${quoted(name)}, here and in its readers`,
    evidence: "code",
    uncovers: true,
    edits: outputRenaming(node, output, name, flow).edits,
  });
  // A reader that tests for the old name shows that both names are in use.
  const isTested = readers.some(({ to, input }) =>
    ifKnown(codeOf(to, input.part, flow))?.facts.inputs.names.some(({ text }) => fits(text, output.name)),
  );
  if (isTested || use.isOpen) return use.near.map(to).map(asSuggestion);
  return use.near.length > 0 ? use.near.map(to) : use.spare.length === 1 ? use.spare.map(to).map(asSuggestion) : [];
}

function faultOf(node: FlowNode, first: Unsent, more: readonly Unsent[], flow: Flow): FlowFault {
  const { output, use } = first;
  const all = [first, ...more];
  const subject = `${names(all.map((each) => each.output.name))} ${more.length > 0 ? "are" : "is"}`;
  const waiting = names(new Set(all.flatMap((each) => each.readers.map(({ to }) => to.id))), "and", 4);
  const known = use.names.length > 0 ? `sends only ${listed(use.names)}` : "sends nothing";
  // Where names are open, the near name may be any string of the code.
  const sent =
    use.near.length > 0 ? `${use.isOpen ? "never names it, and has" : "spells it"} ${listed(use.near)}` : known;
  const start = use.names.length + use.near.length === 0 && ifKnown(codeOf(node, output.part, flow))?.source.starts[0];
  const places = start ? [{ message: "this program has no send", at: start.top }] : placesOf(use, "sends");
  const others = more
    .slice(0, 16)
    .map(({ output }) => ({ message: `${quoted(output.name)} is not sent either`, at: output.at }));
  return {
    ...inNode(node, output.at),
    detail: `${subject} read by ${waiting}, but the code of ${quoted(node.id)} ${sent}`,
    hint: "Use a name that the code sends, here and in its readers; or send this output in the code.",
    related: [...places, ...others],
    remedies: () => (more.length > 0 ? [] : renamings(node, first, flow)),
  };
}

export const outputNeverSent: DataflowRule = {
  code: "OUTPUT_NEVER_SENT",
  severity: "warning",
  summary: "A node reads an output that its producer's code never sends",
  why: "The graph starts, and the reader waits for a message that cannot come.",
  remedy: "Give the output the name that the code sends, here and in its readers; or send it in the code.",
  examples: examplesIn(
    "irrigation",
    IRRIGATION,
    LISTED_AND_READ,
    LISTED_AND_READ.replace(/moisture(?!:)/g, "humidity"),
  ),
  *check(flow) {
    for (const node of nodesWithCodeOf(flow)) {
      const unsent = [...readOutputsOf(node)].flatMap(([output, readers]): Unsent[] => {
        const use = useOfOutput(node, output, flow);
        const isReported = use.is === "unused" && !isOutsideAdjacentContract(node, "outputs", output.name, flow);
        return isReported ? [{ output, readers, use }] : [];
      });
      const unlike = unsent.filter(({ use }) => use.near.length === 0 && node.written.parts.length === 1);
      const grouped = new Set(unlike.length >= ONE_CAUSE ? unlike : []);
      const groups = [[...grouped], ...unsent.flatMap((each) => (grouped.has(each) ? [] : [[each]]))];
      for (const [first, ...more] of groups) if (first) yield faultOf(node, first, more, flow);
    }
  },
};
