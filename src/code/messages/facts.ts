// What a program sends, and what it demands of each input. This is plain data, and knows no graph.
import type { Span } from "../../source/file";
import { fits, isPattern } from "../names";

export const NUMBER_TYPES = [
  "int8",
  "int16",
  "int32",
  "int64",
  "uint8",
  "uint16",
  "uint32",
  "uint64",
  "float16",
  "float32",
  "float64",
] as const;

/** An Arrow type, as pyarrow names it. `number` is any one of `NUMBER_TYPES`. */
export type ArrowType =
  | (typeof NUMBER_TYPES)[number]
  | "number"
  | "bool"
  | "string"
  | "large_string"
  | "binary"
  | "large_binary"
  | "struct"
  | "list"
  | "null";

export const isNumber = (type: string): boolean => type === "number" || NUMBER_TYPES.some((each) => each === type);

/** The array of a message. */
export interface Payload {
  readonly type: ArrowType;
  /** Every field that a struct may have, where they are known. */
  readonly fields?: readonly string[] | undefined;
  readonly isEmpty?: boolean | undefined;
}

export type Literal = string | number | boolean;

/** A metadata key that may be sent. With `values` it is always sent, and has one of them. */
export interface MetadataKey {
  readonly name: string;
  readonly values?: readonly Literal[] | undefined;
}

/** Numbers stand for variables that start as a constant. Each of these must have changed before the code gets here. */
export type Precondition = readonly number[];

export interface Send {
  /** A name or a pattern. */
  readonly output: string;
  /** The output has the name of the input that arrived. */
  readonly echoes: boolean;
  readonly at: Span;
  /** Each array that it may send, where all are known. `input` is the array of the input that arrived. */
  readonly payloads: readonly (Payload | "input")[] | undefined;
  /** Each key that it may set, where all are known. */
  readonly keys: readonly MetadataKey[] | undefined;
  /** It also passes on the metadata of the input that arrived. */
  readonly forwardsMetadata: boolean;
  readonly after: Precondition;
}

export type Demand =
  | { readonly kind: "key"; readonly key: string }
  | { readonly kind: "value"; readonly key: string; readonly values: readonly Literal[] }
  | { readonly kind: "item" }
  | { readonly kind: "field"; readonly field: string }
  | { readonly kind: "text" }
  | { readonly kind: "type"; readonly type: ArrowType };

/** What every path that does not raise demands of a message. */
export type Need = Demand & { readonly at: Span };

export interface Reaction {
  readonly needs: readonly Need[];
  readonly sends: readonly Send[];
  readonly changes: readonly { readonly variable: number; readonly after: Precondition }[];
}

export interface NamedReaction extends Reaction {
  /** A name or a pattern that the code tests for. */
  readonly input: string;
  readonly at: Span;
}

export interface MessageFacts {
  /** What it does without an input: at start, after a timeout, in a thread, or where the code was not followed. */
  readonly own: Reaction;
  readonly named: readonly NamedReaction[];
  /** What it does for an input of any other name. */
  readonly other: Reaction;
}

/** Unknown for a name that fits several patterns, since the code was followed for each pattern alone. */
export function reactionTo(name: string, { named, other }: MessageFacts): Reaction | undefined {
  const fitting = named.filter(({ input }) => fits(input, name));
  return fitting.find(({ input }) => !isPattern(input)) ?? (fitting.length > 1 ? undefined : (fitting[0] ?? other));
}
