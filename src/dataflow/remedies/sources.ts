// What a source that does not resolve was meant to be.
import { nearNames } from "../../findings/near-names";
import { asCertain, asRespelling, type Remedy } from "../../findings/rule";
import { groupBy } from "../../graph/digraph";
import { LOG_LEVELS, parseSource, spellTimer } from "../dora/sources";
import { timerMeant } from "../dora/timer-spelling";
import { derived, type Edge, type Flow, type FlowNode } from "../model";
import { feedsByName, MOST_CANDIDATES, otherSources } from "./feeds";
import { danglingEdgesOf, renaming } from "./rename";
import { localId, rewire, rewriteSource } from "./wiring";

const nearestWord = (word: string, known: readonly string[]): string =>
  known.includes(word) ? word : (nearNames(word, known)[0] ?? word);

const FAMILIES = ["timer", "logs"];

/** For a source that is, or is nearly, one of dora's own. */
export function builtInRemedies(edge: Edge, steps: readonly string[], flow: Flow): Remedy[] {
  const [first = "", ...rest] = steps;
  if (nearestWord(first, FAMILIES) === "timer") return timerRemedies(edge, rest, flow);
  const [level = "", ...more] = rest;
  const words = ["dora", nearestWord(first, FAMILIES), nearestWord(level, LOG_LEVELS), ...more];
  const logs = words.filter(Boolean).join("/");
  if (parseSource(logs, flow.dora).kind === "malformed") return [];
  return [{ ...rewriteSource(edge, logs), evidence: "declared" }];
}

function timerRemedies(edge: Edge, steps: readonly string[], flow: Flow): Remedy[] {
  const meant = timerMeant(steps, flow.dora);
  if (meant) return [asCertain(rewriteSource(edge, meant))];
  const hz = edge.declaration?.rate_hz;
  if (!hz) return [];
  const declared = rewriteSource(edge, spellTimer(hz, steps[0], flow.dora));
  // The manifest's rate must not replace a number that the author wrote.
  return [/[1-9]/.test(steps.join("")) ? declared : asCertain(declared)];
}

/** A manifest shows which of two near names exists. */
export function correction(written: string, meant: string, producer: FlowNode, remedy: Remedy): Remedy {
  const evidence = producer.manifest ? "declared" : "spelling";
  return { ...remedy, corrects: [written, meant], evidence, uncovers: true };
}

export const producerNamesOf = derived(({ byId, modules }) => new Set([...byId.keys(), ...modules.keys()]));

const everySourceOf = derived(
  ({ nodes }) =>
    new Set(nodes.flatMap(({ id, written }) => Array.from(written.outputs.keys(), (address) => `${id}/${address}`))),
);

function nearProducerRemedies(edge: Edge, name: string, address: string, flow: Flow): Remedy[] {
  const ids = [name, edge.sourceScope.prefix + name].flatMap((written) => nearNames(written, producerNamesOf(flow)));
  return [...new Set(ids)].flatMap((id) => {
    const producer = flow.byId.get(id);
    if (!producer) return [asRespelling(rewriteSource(edge, `${localId(id, edge.sourceScope)}/${address}`))];
    if (flow.setting.registry && !producer.manifest) return [];
    // When several readers agree on a name and nobody uses the node's own, the id is the slip.
    if (!producer.manifest && producer.readers.length === 0 && danglingEdgesOf(flow).get(name)?.[1]) {
      return [renaming(producer, name, flow)];
    }
    const isKnown = producer.written.outputs.has(address) || producer.manifest?.outputs.has(address);
    const outputs = isKnown ? [address] : nearNames(address, producer.written.outputs);
    const local = (each: string): string => localId(each, edge.sourceScope);
    return outputs.map((output) =>
      correction(`${local(name)}/${address}`, `${local(id)}/${output}`, producer, rewire(edge, producer, output, flow)),
    );
  });
}

export function unknownProducerRemedies(edge: Edge, name: string, address: string, flow: Flow): Remedy[] {
  const builtIn = builtInRemedies(edge, (FAMILIES.includes(name) ? `${name}/${address}` : address).split("/", 5), flow);
  if (builtIn.length > 0 && (FAMILIES.includes(name) || nearNames(name, ["dora"])[0]))
    return FAMILIES.includes(name) ? builtIn.map(asCertain) : builtIn;
  const near =
    address === ""
      ? nearNames(name, everySourceOf(flow)).map((source) =>
          asRespelling(rewriteSource(edge, localId(source, edge.sourceScope))),
        )
      : nearProducerRemedies(edge, name, address, flow);
  if (near.length > 0) return near;
  const sameName = (feedsByName(flow).get(edge.outputName || name) ?? []).slice(0, MOST_CANDIDATES);
  const guesses = sameName.filter(({ producer }) => producer !== edge.to);
  if (guesses.length === 0) return otherSources(edge, flow);
  return guesses.map(({ producer, output }) => rewire(edge, producer, output, flow));
}

const readersBySource = derived(({ edges }) =>
  groupBy(edges, ({ source }) => (source.kind === "output" ? `${source.node}/${source.address}` : "")),
);

export function readersOf(producer: FlowNode, address: string, flow: Flow): readonly Edge[] {
  return readersBySource(flow).get(`${producer.id}/${address}`) ?? [];
}
