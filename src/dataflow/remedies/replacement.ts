// Puts another manifest in a node's place, with the wiring that it needs.
import type { Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { groupBy } from "../../graph/digraph";
import type { Edit } from "../../source/edits";
import { addItemsUnder, type Field, removeEntries, removeItems, rewrite } from "../../source/restyle";
import { entriesOf, field } from "../../source/tree";
import { spellTimer } from "../dora/sources";
import { type Flow, type FlowNode, schemaOn } from "../model";
import { declarationOf, type Manifest, schemasAgree } from "../registry/manifest";
import { fleetStampOf } from "../registry/registry";
import { alternativesTo } from "./alternatives";
import { type Feed, feedsFor, isTickSchema, MOST_CANDIDATES } from "./feeds";
import { isWired } from "./ports";
import { pathFor } from "./rename";
import { addInputs, editTurnOutputs, listOutputs, portsMapping, renameNode, spellSource } from "./wiring";

function inputEdits(node: FlowNode, next: Manifest, flow: Flow): Edit[] | undefined {
  // A misspelt port would pass for one that the new node does not need.
  if (node.inputs.some((edge) => !edge.declaration)) return undefined;
  const dropped = node.inputs.filter((edge) => {
    const wanted = declarationOf(next, edge.port);
    return !wanted || !schemasAgree(wanted.schema, schemaOn(edge));
  });
  const added: Field[] = [];
  const feeds: Feed[] = [];
  for (const [port, { schema, rate_hz, is_clock }] of next.inputs) {
    const isKept = isWired(node, port) && !dropped.some((edge) => edge.port === port);
    // A port that the old node had too, and left unwired, is not needed.
    if (isKept || is_clock || (!isWired(node, port) && node.manifest?.inputs.has(port))) continue;
    const [feed, second] = feedsFor(node, port, schema, flow);
    if (feed && (!second || feed.output === port)) {
      feeds.push(feed);
      added.push([port, spellSource(feed.producer, feed.output, node.scope)]);
    } else if (rate_hz && isTickSchema(schema, flow)) added.push([port, spellTimer(rate_hz, undefined, flow.dora)]);
    else return undefined;
  }
  const listings = [...groupBy(feeds, (feed) => feed.producer)].flatMap(([producer, used]) => {
    const outputs = used.map((feed) => feed.output);
    return listOutputs(producer, outputs, flow);
  });
  const table = field(portsMapping(node), "inputs");
  const reused = dropped.slice(0, added.length);
  // A dropped input's line takes a new one, so that no removal meets an insertion.
  const rewrites = reused.flatMap(({ input }, index) => {
    const [port, source] = added[index] ?? [];
    return input.source && port ? [rewrite(input.key, port), rewrite(input.source, String(source))] : [];
  });
  const removed = new Set(dropped.slice(reused.length).map((edge) => edge.input.key));
  const unused = entriesOf(table).filter(({ key }) => removed.has(key));
  return [...listings, ...rewrites, ...removeEntries(table, unused), ...addInputs(node, added.slice(reused.length))];
}

function replacement(node: FlowNode, next: Manifest, flow: Flow): Remedy[] {
  const inputs = inputEdits(node, next, flow);
  if (!inputs) return [];
  const counterpart = (name: string): string | undefined => {
    const schema = node.manifest?.outputs.get(name)?.schema;
    return next.outputs.has(name) ? name : [...next.outputs].find(([, output]) => output.schema === schema)?.[0];
  };
  const outputs = [...node.written.outputs.values()];
  const kept = new Set(outputs.map(({ name }) => name).filter((name) => next.outputs.has(name)));
  const fresh = [...new Set(outputs.flatMap(({ name }) => counterpart(name) ?? []))].filter((name) => !kept.has(name));
  const stale = outputs.filter(({ name }) => !kept.has(name)).map(({ at }) => at);
  const list = field(portsMapping(node), "outputs");
  const [id, program] = [next.id + fleetStampOf(node.id), node.written.parts[0]?.program];
  const edits = [
    ...renameNode(node, id, flow, (address) => counterpart(address) ?? address),
    ...(program ? [rewrite(program, pathFor(next, node, flow))] : []),
    ...inputs,
    ...stale.slice(0, fresh.length).map((at, index) => rewrite(at, fresh[index] ?? "")),
    ...removeItems(list, stale.slice(fresh.length)),
    ...addItemsUnder(portsMapping(node), "outputs", fresh.slice(stale.length)),
    ...editTurnOutputs(node, flow, (announced) => announced.flatMap((name) => counterpart(name) ?? [])),
  ];
  return [{ title: `replace ${quoted(node.id)} with ${quoted(id)}, and wire it in`, edits }];
}

/** One remedy for each alternative that this graph can feed. Among many, none is evidently the one. */
export function replacements(node: FlowNode, flow: Flow): Remedy[] {
  const { manifests, isComplete } = alternativesTo(node, flow);
  const remedies = isComplete ? manifests.flatMap((next) => replacement(node, next, flow)) : [];
  return remedies.length > MOST_CANDIDATES ? [] : remedies;
}
