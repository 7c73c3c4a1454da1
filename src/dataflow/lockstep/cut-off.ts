// When a clocked node takes no part in the turn, the cause is often an input of a participant that is not wired.
import { groupBy } from "../../graph/digraph";
import { derived, type FlowNode, isClock } from "../model";
import { mayRead } from "../privileges";
import { isWired } from "../remedies/ports";
import { participantsOf } from "./participants";

/** An input that is not wired, and the output of that name and schema that could feed it. */
export interface Gap {
  readonly reader: FlowNode;
  readonly port: string;
  readonly producer: FlowNode;
}

/** For each node outside the turn that such a gap explains, the gap. It explains the nodes that feed its producer too. */
export const gapsOf = derived((flow): ReadonlyMap<FlowNode, Gap> => {
  const participants = participantsOf(flow);
  const unwired = [...flow.bridges, ...participants].flatMap((reader) =>
    [...(reader.manifest?.inputs ?? [])].flatMap(([port, { schema, is_clock }]) =>
      is_clock || isWired(reader, port) ? [] : [{ reader, port, schema }],
    ),
  );
  const byPort = groupBy(unwired, ({ port, schema }) => `${port} ${schema}`);
  const isOutside = (node: FlowNode): boolean => !participants.has(node) && !node.isBridge && !node.isBarrier;
  const gaps = new Map<FlowNode, Gap>();
  for (const producer of flow.nodes.filter(isOutside)) {
    const read = new Set(producer.readers.map((edge) => edge.outputName));
    const outputs = [...(producer.manifest?.outputs ?? [])].sort(
      ([a], [b]) => Number(read.has(a)) - Number(read.has(b)),
    );
    const gap = outputs
      .flatMap(([output, { schema }]) => byPort.get(`${output} ${schema}`)?.[0] ?? [])
      .find(({ reader, port }) => !read.has(port) && mayRead(reader, producer, port, flow));
    if (gap) gaps.set(producer, { reader: gap.reader, port: gap.port, producer });
  }
  for (const [node, gap] of gaps) {
    for (const edge of node.inputs) {
      if (edge.from && !isClock(edge) && isOutside(edge.from) && !gaps.has(edge.from)) gaps.set(edge.from, gap);
    }
  }
  return gaps;
});
