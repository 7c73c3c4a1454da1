// What an expression may stand for. Only names, dora's objects and what can carry them are told apart.
import type { SourceFile, Span } from "../../source/file";
import type { Expr, ExprOf } from "../syntax";

export interface Text {
  readonly kind: "text";
  readonly text: string;
  readonly at: Span;
  /** How many joins made it. */
  readonly depth: number;
  /** One of its gaps holds an input's id. */
  readonly holdsId: boolean;
  /** The text itself, and what it may be changed to in place. */
  readonly versions: Cell;
}

/** One collection stands for all those that one place in the code makes. */
export interface Collection {
  readonly kind: "collection";
  readonly isTable: boolean;
  /** No code can change it, as with a Python tuple. */
  isFrozen: boolean;
  readonly keys: Cell;
  readonly items: Cell;
  /** The items at a known key or position. */
  readonly slots: Map<string | number, Cell>;
  /** The other items. */
  readonly loose: Cell;
  /** The places that may change it once it is made, each with its routine. */
  readonly changes: Map<Expr, Routine>;
}

/** All the objects of a class are one instance, and share the class's members. */
export interface Class {
  readonly kind: "class";
  readonly name: string;
  readonly members: Map<string, Cell>;
  readonly bases: Cell;
  readonly instance: Instance;
  isUsed: boolean;
}

export interface Instance {
  readonly kind: "instance";
  readonly of: Class;
}

export interface Callable {
  readonly kind: "function";
  readonly routine: Routine;
  /** How many parameters are bound already. */
  readonly bound: number;
}

interface Simple {
  readonly kind: /** Anything. */
    | "unknown"
    /** What outputs are sent through. */
    | "node"
    /** The function `send_output` itself. */
    | "send"
    /** What events come from. */
    | "events"
    | "event"
    | "eventType"
    | "id"
    /** A piece of an id. */
    | "idPart"
    /** Something unknown that was computed from an id. */
    | "fromId"
    | "environ"
    /** A Rust module or a C++ namespace. */
    | "namespace";
}

/** A name from a library, such as `os.getenv`. */
export interface External {
  readonly kind: "external";
  readonly path: string;
}

export interface Module {
  readonly kind: "module";
  readonly stem: string;
  /** None for a folder without `__init__.py`. */
  readonly file: SourceFile | undefined;
}

/** A macro that is not expanded. It may do anything with the names in its body. */
export interface Macro {
  readonly kind: "macro";
  readonly names: readonly string[];
}

export type Value = Text | Collection | Class | Instance | Callable | External | Module | Macro | Simple;
export type Values = readonly Value[];

export const NOTHING: Values = [];
export const UNKNOWN: Values = [{ kind: "unknown" }];
export const NODE: Values = [{ kind: "node" }];
export const SEND: Values = [{ kind: "send" }];
export const EVENTS: Values = [{ kind: "events" }];
export const EVENT: Values = [{ kind: "event" }];
export const EVENT_TYPE: Values = [{ kind: "eventType" }];
export const ID: Values = [{ kind: "id" }];
export const ID_PART: Values = [{ kind: "idPart" }];
export const FROM_ID: Values = [{ kind: "fromId" }];
export const ENVIRON: Values = [{ kind: "environ" }];
export const NAMESPACE: Values = [{ kind: "namespace" }];

export function has(values: Values, kind: Value["kind"]): boolean {
  return values.some((value) => value.kind === kind);
}

export function only<Kind extends Value["kind"]>(values: Values, kind: Kind): Extract<Value, { kind: Kind }>[] {
  return values.filter((value): value is Extract<Value, { kind: Kind }> => value.kind === kind);
}

export const isId = ({ kind }: Value): boolean => kind === "id" || kind === "idPart";

export function dependsOnId(values: Values): boolean {
  return values.some((value) => isId(value) || value.kind === "fromId" || (value.kind === "text" && value.holdsId));
}

/** What `each` gives for all the values, without repeats. */
export function gather<T>(values: readonly T[], each: (value: T) => Values): Values {
  if (values.length <= 1) return values.length === 0 ? NOTHING : each(values[0] as T);
  // Most often, all give the same list or none.
  let first = NOTHING;
  let all: Set<Value> | undefined;
  for (const value of values) {
    const results = each(value);
    if (first.length === 0) first = results;
    else if (results !== first && results.length > 0) {
      all ??= new Set(first);
      for (const result of results) all.add(result);
    }
  }
  return all ? [...all] : first;
}

export const union = (...lists: Values[]): Values => gather(lists, (list) => list);

/** A variable, a field or the like, with all that it may ever hold. */
export class Cell {
  values: Values = NOTHING;
  /** The places that assign it, each with its routine. */
  writers: Map<Expr, Routine> | undefined;
  isParameter = false;
}

export function cellIn<Key>(cells: Map<Key, Cell>, key: Key): Cell {
  const cell = cells.get(key) ?? new Cell();
  cells.set(key, cell);
  return cell;
}

/** The variables in sight, innermost first. */
export interface Scope {
  readonly variables: ReadonlyMap<string, Cell>;
  readonly outer: Scope | undefined;
}

/** A function, or the top level of a file. */
export interface Routine {
  readonly file: SourceFile;
  readonly definition: ExprOf<"function">;
  readonly scope: Scope;
  readonly parameters: readonly Cell[];
  readonly owner: Class | undefined;
  /** The object that a method is called on. */
  readonly self: Cell;
  readonly results: Cell;
  /** What a generator gives. */
  readonly yields: Collection | undefined;
  readonly callables: Callable[];
  /** The last round in which it ran. */
  round: number;
}

export function newCollection(isTable: boolean): Collection {
  return {
    kind: "collection",
    isTable,
    isFrozen: false,
    keys: new Cell(),
    items: new Cell(),
    slots: new Map(),
    loose: new Cell(),
    changes: new Map(),
  };
}

export function callableOf(routine: Routine, bound = 0): Callable {
  const at = Math.min(bound, routine.parameters.length);
  routine.callables[at] ??= { kind: "function", routine, bound: at };
  return routine.callables[at];
}
