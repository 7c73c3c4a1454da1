import type { Need } from "../../../code/messages/facts";
import type { Remedy } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { fitsInput } from "../../messages";
import { needsOf } from "../../messages/behaviour";
import { type Message, meets, summarize } from "../../messages/message";
import { messageOfOutput, messageOn } from "../../messages/sent";
import { type Edge, type Flow, schemaOn, sourceText } from "../../model";
import { schemasAgree } from "../../registry/manifest";
import { listedFeedsFor, MOST_CANDIDATES } from "../../remedies/feeds";
import { rewire } from "../../remedies/wiring";
import { type DataflowRule, onEdge } from "../../rule";
import { CONVEYOR, examplesIn } from "../../rule-examples";

/** The need that says most comes first: a timer lacks an item, but a struct's field names what is missing. */
const ORDER: readonly Need["kind"][] = ["field", "type", "text", "item", "key", "value"];

const literals = (values: readonly unknown[]): string => names(values.map(String), "or", 8);

function whatIsNeeded(need: Need, unmet: readonly Need[]): string {
  const keys = unmet.flatMap((each) => (each.kind === "key" ? [each.key] : []));
  const fields = unmet.flatMap((each) => (each.kind === "field" ? [each.field] : []));
  switch (need.kind) {
    case "key":
      return `the metadata ${keys.length > 1 ? "keys" : "key"} ${names(keys)}`;
    case "value":
      return `the metadata key ${quoted(need.key)} to be ${literals(need.values)}`;
    case "field":
      return `a struct with the ${fields.length > 1 ? "fields" : "field"} ${names(fields)}`;
    case "type":
      return need.type === "number" ? "numbers" : quoted(need.type);
    case "item":
      return "at least one item";
    default:
      return "text";
  }
}

function whatIsSent(need: Need, message: Message): string {
  const { type, metadata } = summarize(message) ?? {};
  if (need.kind === "key") return metadata?.length ? `only ${names(metadata)}` : "no metadata";
  if (need.kind === "value") return literals(message.metadata?.get(need.key) ?? []);
  return type === "empty" ? "an empty array" : type === "number" ? "numbers" : quoted(type ?? "");
}

function fittingSources(edge: Edge, flow: Flow): Remedy[] {
  return listedFeedsFor(edge.to, edge.port, flow)
    .filter(({ output }) => fitsInput(messageOfOutput(output, flow), edge, flow))
    .slice(0, MOST_CANDIDATES)
    .map(({ producer, output }) => rewire(edge, producer, output.address, flow));
}

export const messageMismatch: DataflowRule = {
  code: "MESSAGE_MISMATCH",
  severity: "warning",
  summary: "A node's code cannot read what the source of this input sends",
  why:
    "dora delivers any message to any input. The reader then fails on the first one, over a missing metadata key, a " +
    "missing field or another Arrow type.",
  remedy: "Read an output that sends what the code needs, or change the code at one end of the edge.",
  examples: examplesIn("conveyor", CONVEYOR, "scale/weight", "scale/status"),
  *check(flow) {
    for (const edge of flow.edges) {
      const needs = needsOf(edge, flow);
      // Where the manifests disagree too, SCHEMA_MISMATCH says so.
      if (needs.length === 0 || !schemasAgree(schemaOn(edge), edge.declaration?.schema)) continue;
      const message = messageOn(edge, flow);
      const unmet = needs.filter((need) => meets(message, need) === false);
      const byKind = ORDER.flatMap((kind) => unmet.find((need) => need.kind === kind) ?? []);
      // One need of the array and one of the metadata: the two are mended apart.
      const isOfMetadata = ({ kind }: Need): boolean => kind === "key" || kind === "value";
      const shown = [byKind.find((need) => !isOfMetadata(need)), byKind.find(isOfMetadata)].filter((need) => !!need);
      if (shown.length === 0) continue;
      const isTimer = edge.source.kind === "timer";
      const otherwise = isTimer ? "give the timer another name" : "change the code at one end";
      const needed = shown.map((need) => whatIsNeeded(need, unmet)).join(" and ");
      const sent = shown.map((need) => whatIsSent(need, message)).join(" and ");
      yield {
        ...onEdge(edge),
        detail: `the code of ${quoted(edge.to.id)} needs ${needed}, but ${isTimer ? "a timer" : quoted(sourceText(edge))} sends ${sent}`,
        hint: `Read ${quoted(edge.port)} from an output that sends this, or ${otherwise}.`,
        related: [
          ...message.sentAt.map((at) => ({ message: "sent here", at })),
          ...shown.map(({ at }) => ({ message: "read here", at })),
        ],
        remedies: () => fittingSources(edge, flow),
      };
    }
  },
};
