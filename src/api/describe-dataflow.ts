import { embodimentOf } from "../dataflow/embodiment";
import { participantsOf } from "../dataflow/lockstep/participants";
import { compilePlan } from "../dataflow/lockstep/plan";
import { summaryOf } from "../dataflow/messages";
import { type Flow, type FlowNode, sourceText } from "../dataflow/model";
import { lookUp } from "../dataflow/policy";
import { rungOf, strictestOf } from "../dataflow/privileges";
import { deployField } from "../dataflow/programs";
import { nameFromRoot } from "../dataflow/registry/file-names";
import { groupBy } from "../graph/digraph";
import { digestsOf } from "./describe-files";
import type { DataflowDescription, NodeDescription } from "./descriptions";
import type { Opened } from "./inspection";

const idsOf = (nodes: readonly FlowNode[]): string[] => nodes.map(({ id }) => id);

function programName(node: FlowNode, flow: Flow, root: string): string | null {
  const [program] = node.programs;
  const { files } = flow.setting;
  const file = program?.origin === "file" && files.kind(program.path) === "file" && files.realPath(program.path);
  return file ? nameFromRoot(file, root, files) : (program?.part.program?.text ?? null);
}

function describeNode(node: FlowNode, flow: Flow, root: string): NodeDescription {
  const readers = groupBy(node.readers, ({ source }) => (source.kind === "output" ? source.address : undefined));
  const readerIds = (address: string): string[] => [...new Set(readers.get(address)?.map(({ to }) => to.id))];
  return {
    id: node.id,
    manifest: node.manifest?.id ?? null,
    source: node.manifest?.source ?? programName(node, flow, root),
    machine: deployField(node, "machine")?.text ?? null,
    inputs: Object.fromEntries(node.inputs.map((edge) => [edge.input.part.prefix + edge.port, sourceText(edge)])),
    outputs: Object.fromEntries(Array.from(node.written.outputs.keys(), (address) => [address, readerIds(address)])),
  };
}

function describeMessages(flow: Flow): DataflowDescription["messages"] {
  const entries = flow.nodes.flatMap(({ id, written }) =>
    [...written.outputs.values()].flatMap((output) => {
      const summary = summaryOf(output, flow);
      return summary ? [[`${id}/${output.address}`, summary] as const] : [];
    }),
  );
  return Object.fromEntries(entries);
}

export function describeDataflow(flow: Flow | undefined, opened: Opened): Omit<DataflowDescription, "graph" | "ok"> {
  const { workspace, project } = opened;
  const policy = project.config.dataflow;
  const root = project.root ?? workspace.cwd;
  const rung = flow ? rungOf(flow).name : strictestOf(Object.keys(policy.rungs), policy);
  const plan = flow && compilePlan(flow);
  return {
    embodiment: flow ? embodimentOf(flow) : (workspace.options.embodiment ?? project.config.embodiment),
    rung,
    forbidden_outputs: [...(lookUp(policy.rungs, rung)?.forbids ?? [])],
    bridges: idsOf(flow?.bridges ?? []),
    barriers: idsOf(flow?.barriers ?? []),
    participants: idsOf(flow?.nodes.filter((node) => participantsOf(flow).has(node)) ?? []),
    turn_plan: plan ? JSON.parse(plan) : null,
    nodes: flow?.nodes.map((node) => describeNode(node, flow, root)) ?? [],
    messages: flow ? describeMessages(flow) : {},
    files: flow ? digestsOf(flow, root, project.configPath) : {},
  };
}
