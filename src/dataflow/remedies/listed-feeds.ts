// The outputs that a graph lists, as sources for an input that no manifest describes.
import { groupBy } from "../../graph/digraph";
import type { Output } from "../dora/written-node";
import { derived, type Flow, type FlowNode } from "../model";
import { mayRead } from "../privileges";

const MOST_LOOKED_AT = 200;

interface ListedFeed {
  readonly producer: FlowNode;
  readonly output: Output;
}

const listedOf = derived(({ nodes }) => {
  const all = nodes.flatMap((producer) =>
    Array.from(producer.written.outputs.values(), (output) => ({ producer, output })),
  );
  return { all, byName: groupBy(all, ({ output }) => output.name) };
});

/** The first few that a reader can name and may read. Those that are named like the port come first. */
export function listedFeedsFor(reader: FlowNode, port: string, flow: Flow): ListedFeed[] {
  const { all, byName } = listedOf(flow);
  const likeliest = new Set([byName.get(port) ?? [], all].flatMap((feeds) => feeds.slice(0, MOST_LOOKED_AT)));
  return [...likeliest].filter(
    ({ producer, output }) =>
      producer !== reader &&
      producer.scope === reader.scope &&
      (!flow.setting.registry || mayRead(reader, producer, output.name, flow)),
  );
}
