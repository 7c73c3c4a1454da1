// The outputs of a graph that could feed a port.
import type { Remedy } from "../../findings/rule";
import { groupBy } from "../../graph/digraph";
import { memoize } from "../../source/memo";
import type { Output } from "../dora/written-node";
import { derived, type Edge, type Flow, type FlowNode } from "../model";
import { mayRead } from "../privileges";
import { lists, rewire } from "./wiring";

/** More candidates than this are no help in a hint, and would use up the proof's budget. */
export const MOST_CANDIDATES = 4;
const MOST_LOOKED_AT = 200;

export interface Feed {
  readonly producer: FlowNode;
  readonly output: string;
  readonly schema: string | undefined;
}

/** What each node can emit: by its manifest, or by its `outputs` in plain mode. */
const feedsOf = derived(({ nodes, setting }): Feed[] =>
  nodes.flatMap((producer): Feed[] => {
    if (producer.manifest)
      return Array.from(producer.manifest.outputs, ([output, { schema }]) => ({ producer, output, schema }));
    const listed = setting.registry ? [] : [...producer.written.outputs.keys()];
    return listed.map((output) => ({ producer, output, schema: undefined }));
  }),
);

const feedsBySchema = derived((flow) => groupBy(feedsOf(flow), (feed) => feed.schema));
export const feedsByName = derived((flow) =>
  groupBy(feedsOf(flow), ({ output }) => output.slice(output.lastIndexOf("/") + 1)),
);

/** The likeliest feeds of a schema that a reader may have: those named like the port, else those already listed. */
export function feedsFor(reader: FlowNode, port: string, schema: string, flow: Flow): Feed[] {
  const allowed = (feedsBySchema(flow).get(schema) ?? [])
    .slice(0, MOST_LOOKED_AT)
    .filter(({ producer, output }) => producer.id !== reader.id && mayRead(reader, producer, output, flow));
  const named = allowed.filter(({ output }) => output === port);
  const likely = named.length > 0 ? named : allowed;
  const listed = likely.filter(({ producer, output }) => lists(producer, output));
  return listed.length > 0 ? listed : likely;
}

/** Other sources that fit an edge's port. Which one the author meant is a guess, so each is a suggestion. */
export function otherSources(edge: Edge, flow: Flow): Remedy[] {
  const feeds = edge.declaration ? feedsFor(edge.to, edge.port, edge.declaration.schema, flow) : [];
  return feeds.slice(0, MOST_CANDIDATES).map(({ producer, output }) => rewire(edge, producer, output, flow));
}

export const emittedSchemasOf = memoize((manifests: Flow["manifests"]) => {
  const outputs = [...manifests.values()].flatMap((manifest) => [...manifest.outputs.values()]);
  return new Set(outputs.map(({ schema }) => schema));
});

/** A schema that no manifest emits is meant for one of dora's timers. */
export function isTickSchema(schema: string, flow: Flow): boolean {
  return !emittedSchemasOf(flow.manifests).has(schema);
}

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

/**
 * For an input that no manifest describes: the first few listed outputs that its node can name and may read.
 * Those that are named like the port come first.
 */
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
