// What the rest of graphvet may ask about the messages of a graph.
import type { Output } from "../dora/written-node";
import type { Edge, Flow } from "../model";
import { needsOf } from "./behaviour";
import { type Message, type MessageSummary, meets, summarize } from "./message";
import { messageOfOutput } from "./sent";

export { type MessageSummary, summaryText } from "./message";

/** The type and the metadata keys of an output. Nothing, when its code tells neither. */
export function summaryOf(output: Output | undefined, flow: Flow): MessageSummary | undefined {
  return summarize(messageOfOutput(output, flow));
}

const ARROW_NAMES = new Map([
  ["bool", "Boolean"],
  ["string", "Utf8"],
  ["large_string", "LargeUtf8"],
  ["large_binary", "LargeBinary"],
]);

/** The one type that an output carries, as Arrow's own documents spell it: `Float32`, `UInt8`, `Utf8`. */
export function exactTypeOf(output: Output, flow: Flow): string | undefined {
  const [type, second] = new Set(messageOfOutput(output, flow).payloads?.map((payload) => payload.type));
  if (!type || second || type === "number") return undefined;
  return ARROW_NAMES.get(type) ?? type.replace(/^(ui|.)/, (start) => start.toUpperCase());
}

/** Whether a message has all that an input's code demands. Undefined when that is not known, or it demands nothing. */
export function fitsInput(message: Message, edge: Edge, flow: Flow): boolean | undefined {
  const verdicts = needsOf(edge, flow).map((need) => meets(message, need));
  if (verdicts.includes(false)) return false;
  return verdicts.length === 0 || verdicts.includes(undefined) ? undefined : true;
}
