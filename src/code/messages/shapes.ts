// What a value is, as far as messages go, and how a language's table says what its libraries do with such values.
import { memoize } from "../../source/memo";
import type { ArrowType, Demand, Literal, Payload } from "./facts";

interface Kinds {
  /** One number, text or the like, with the Arrow type that an array of it would have. */
  scalar: { type: ArrowType; value?: Literal | undefined };
  /** A list or a vector. With `isWhole`, these are all its items, in order. */
  sequence: { items: readonly Shapes[]; isWhole: boolean };
  ndarray: { type: ArrowType; isFlat: boolean };
  /** An Arrow array. */
  array: { payload: Payload };
  /** An Arrow type or a NumPy dtype. */
  type: { payload: Payload };
  /** A table with text keys. With no `origin`, it is the metadata of the input. `isKept`: it may be from an earlier event. */
  table: { origin: object | undefined; isKept?: boolean };
  /** A part of the input that arrived. `items` is its array as a list, and `ndarray` as NumPy's. */
  input: { part: "event" | "array" | "items" | "ndarray" | "item" };
  /** What the input's metadata has under a key. `mayBeMissing`: it is false where there is no such key. */
  entry: { key: string; mayBeMissing: boolean };
  /** An option or a result, which holds its value only if the input meets the demands. */
  attempt: { demands: readonly Demand[]; value: Shapes };
}

export type ShapeOf<Kind extends keyof Kinds> = { readonly kind: Kind } & Readonly<Kinds[Kind]>;
export type Shape = { [Kind in keyof Kinds]: ShapeOf<Kind> }[keyof Kinds];
/** All that a value may be. Undefined is unknown. */
export type Shapes = readonly Shape[] | undefined;

const MOST_SHAPES = 16;

export const scalar = (type: ArrowType, value?: Literal): Shape[] => [{ kind: "scalar", type, value }];
export const array = (payload: Payload): Shape[] => [{ kind: "array", payload }];
export const input = (part: ShapeOf<"input">["part"]): Shape[] => [{ kind: "input", part }];
export const listOf = (item: Shapes): Shape[] => [{ kind: "sequence", items: [item], isWhole: false }];

export function anyOf(options: readonly Shapes[]): Shapes {
  if (options.length === 1) return options[0];
  if (options.some((shapes) => !shapes)) return undefined;
  const all = new Map<unknown, Shape>();
  for (const shape of options.flatMap((shapes) => shapes ?? [])) {
    const isPlain = shape.kind !== "sequence" && shape.kind !== "table" && shape.kind !== "attempt";
    all.set(isPlain ? JSON.stringify(shape) : shape, shape);
  }
  return all.size > MOST_SHAPES ? undefined : [...all.values()];
}

export const mapShapes = (shapes: Shapes, each: (shape: Shape) => Shapes): Shapes => shapes && anyOf(shapes.map(each));

/** The shape of a value that can be only one thing, if that is of this kind. */
export function sole<Kind extends Shape["kind"]>(
  shapes: Shapes,
  kind: Kind,
): Extract<Shape, { kind: Kind }> | undefined {
  return shapes?.length === 1 && shapes[0]?.kind === kind ? (shapes[0] as Extract<Shape, { kind: Kind }>) : undefined;
}

export function literalsOf(shapes: Shapes): Literal[] | undefined {
  const values = shapes?.map((shape) => (shape.kind === "scalar" ? shape.value : undefined));
  return values?.every((value) => value !== undefined) ? values : undefined;
}

export function textIn(shapes: Shapes): string | undefined {
  const value = sole(shapes, "scalar")?.value;
  return typeof value === "string" ? value : undefined;
}

/** A call of a library's function or method, or the read of a field. */
export interface Operation {
  /** A function's dotted path, or a member's name. `a[b]` is the method `[]`. */
  readonly name: string;
  /** Undefined for a function, and for an object of which nothing is known. */
  readonly receiver: Shape | undefined;
  /** The callee as it is written, where that has type arguments. */
  readonly generics: string;
  has(position: number, keyword?: string): boolean;
  argument(position: number, keyword?: string): Shapes;
  /** The type that the code gives to the result, once that is unwrapped. */
  statedType(): string;
  /** The operation raises unless the input meets this. */
  demand(...demands: Demand[]): void;
  /** A new table, with the entries of the receiver and of the arguments. */
  newTable(): Shapes;
  /** The keys that a table may have. */
  keysOf(table: Shape | undefined): readonly string[] | undefined;
  /** What a table has under a key, if that can only have come with the input. */
  entryOf(table: Shape | undefined, key: Shapes): string | undefined;
}

export type Rule = (operation: Operation) => Shapes;
/** The pattern must fit the whole name. The first row that fits counts. */
export type Row = readonly [RegExp, Rule];

export function rules(...rows: Row[]): (name: string) => Rule | undefined {
  const anchored = rows.map(([names, rule]) => [new RegExp(`^(?:${names.source})$`), rule] as const);
  return memoize((name: string) => anchored.find(([names]) => names.test(name))?.[1]);
}

/** What a language's libraries mean for messages. All that has no row is unknown. */
export interface MessageLibrary {
  readonly functions: ReturnType<typeof rules>;
  readonly methods: ReturnType<typeof rules>;
  readonly fields: ReturnType<typeof rules>;
  /** A variable keeps its type, and a function changes only the arguments that are passed as mutable. */
  readonly isStaticallyTyped: boolean;
  /** The methods that can fill an empty option. */
  readonly setters?: RegExp;
  number(isFloat: boolean): ArrowType;
  arithmetic(op: string, left: Shape, right: Shape | undefined): Shapes;
  /** A library's name that is not called, or a type that the code states. */
  named(name: string): Shapes;
  /** What a call of dora's own function sends. With no metadata it sends no keys. */
  sent(send: Operation): { readonly data: Shapes; readonly metadata: Shapes } | undefined;
}

// The rows below are alike in all languages.

export const COMPARES = /^([<>]=?|==)$/;

/** `event["value"]`, `Event::Input { data, .. }` and their like. */
export function partOfEvent({ receiver }: Operation, name: string | undefined): Shapes {
  if (receiver?.kind !== "input" || receiver.part !== "event") return undefined;
  if (name === "metadata") return [{ kind: "table", origin: undefined }];
  return name === "value" || name === "data" ? input("array") : undefined;
}

/** `metadata[key]`. */
export const indexesMetadata: Rule = (operation) => {
  const key = operation.entryOf(operation.receiver, operation.argument(0));
  if (key === undefined) return undefined;
  operation.demand({ kind: "key", key });
  return [{ kind: "entry", key, mayBeMissing: false }];
};

export const copies: Rule = (operation) => {
  const { receiver } = operation;
  return receiver?.kind === "table" ? operation.newTable() : receiver && [receiver];
};

export const gives =
  (shapes: Shapes): Rule =>
  () =>
    shapes;
