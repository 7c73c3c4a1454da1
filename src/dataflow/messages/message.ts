// What is known of the messages on a port, and whether they meet a need.
import { type Demand, isNumber, type Literal, type Payload } from "../../code/messages/facts";
import type { Span } from "../../source/file";

/** More than this many keys, values or types count as unknown, which bounds how often a message can grow. */
const MOST_KEYS = 64;
const MOST_OPTIONS = 16;
const MOST_PLACES = 3;

/** dora may add these to any message. */
const DORA_KEYS = new Set(["timestamp", "open_telemetry_context"]);

/** Each key that may be there. One with values is always there, with one of them. */
export type Metadata = ReadonlyMap<string, readonly Literal[] | undefined>;

/** A part that is undefined is unknown. */
export interface Message {
  readonly payloads: readonly Payload[] | undefined;
  readonly metadata: Metadata | undefined;
  /** The first few sends. */
  readonly sentAt: readonly Span[];
}

export const UNKNOWN_MESSAGE: Message = { payloads: undefined, metadata: undefined, sentAt: [] };
export const TIMER_MESSAGE: Message = { payloads: [{ type: "null", isEmpty: true }], metadata: new Map(), sentAt: [] };

function unite<T>(a: readonly T[] | undefined, b: readonly T[] | undefined): T[] | undefined {
  const all = a && b && new Map([...a, ...b].map((each) => [JSON.stringify(each), each]));
  return all && all.size <= MOST_OPTIONS ? [...all.values()] : undefined;
}

function uniteMetadata(a: Metadata | undefined, b: Metadata | undefined): Metadata | undefined {
  if (!a || !b) return undefined;
  const keys = new Set([...a.keys(), ...b.keys()]);
  return keys.size > MOST_KEYS ? undefined : new Map(Array.from(keys, (key) => [key, unite(a.get(key), b.get(key))]));
}

/** The message that may be either of two. */
export function either(a: Message | undefined, b: Message): Message {
  if (!a) return b;
  const isNew = ({ file, start }: Span): boolean => !a.sentAt.some((at) => at.file === file && at.start === start);
  return {
    payloads: unite(a.payloads, b.payloads),
    metadata: uniteMetadata(a.metadata, b.metadata),
    sentAt: [...a.sentAt, ...b.sentAt.filter(isNew)].slice(0, MOST_PLACES),
  };
}

function payloadMeets({ type, fields, isEmpty }: Payload, need: Demand): boolean | undefined {
  switch (need.kind) {
    case "field":
      return type === "struct" && fields?.includes(need.field);
    case "text":
      return /(string|binary)$/.test(type);
    case "type":
      if (need.type === "number") return isNumber(type);
      // A flat array of unknown items may be a mask.
      return type === "number" && (isNumber(need.type) || need.type === "bool") ? undefined : type === need.type;
    default:
      return !isEmpty;
  }
}

/** False when every send fails the need, true when one meets it, and undefined when that is not known. */
export function meets({ payloads, metadata }: Message, need: Demand): boolean | undefined {
  if (need.kind === "key") return DORA_KEYS.has(need.key) || metadata?.has(need.key);
  if (need.kind === "value") return metadata?.get(need.key)?.some((value) => need.values.includes(value));
  const verdicts = payloads?.map((payload) => payloadMeets(payload, need)) ?? [undefined];
  return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
}

function typeText(payloads: readonly Payload[]): string {
  const full = payloads.filter(({ isEmpty }) => !isEmpty);
  const isVague = full.some(({ type }) => type === "number");
  const texts = full.map(({ type, fields }) =>
    fields ? `struct<${fields.join(", ")}>` : isVague && isNumber(type) ? "number" : type,
  );
  return [...new Set(texts)].sort().join(" | ") || "empty";
}

/** What users are shown of a message. Null is unknown. */
export interface MessageSummary {
  /** Such as `float32`, `struct<x, y>`, `number` (of some type), `empty` or `int64 | string`. */
  type: string | null;
  /** Each metadata key that may be sent. */
  metadata: string[] | null;
}

/** Nothing, when nothing is known. */
export function summarize({ payloads, metadata }: Message): MessageSummary | undefined {
  if (!payloads && !metadata) return undefined;
  return {
    type: payloads ? typeText(payloads) : null,
    metadata: metadata ? [...metadata.keys()].sort() : null,
  };
}

/** Such as `uint8 {height, width}`. */
export function summaryText({ type, metadata }: MessageSummary): string {
  return [type, metadata?.length && `{${metadata.join(", ")}}`].filter(Boolean).join(" ");
}
