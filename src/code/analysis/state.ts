// What is known so far about one program. The code is run over and over on sets of values until they stop growing.
import type { SourceFile, Span } from "../../source/file";
import { memoize } from "../../source/memo";
import { GAP, type Name } from "../names";
import type { Source } from "../source";
import { dottedName, type Expr, type ExprOf, type Language, type Place } from "../syntax";
import { isLogging } from "./logging";
import {
  type Cell,
  type Class,
  type Collection,
  newCollection,
  PROSE,
  type Routine,
  type Scope,
  type Text,
  UNKNOWN,
  type Value,
  type Values,
} from "./values";

const MAX_STEPS = 4_000_000;
const MAX_TEXTS_IN_CELL = 400;
const NAME_LIKE = /^[\w./,:{}\0\u0080-\uffff-]{0,200}$/;

export class TooComplex extends Error {}

/** Where the running code is. `scope` changes as Rust and C declare variables. */
export interface Frame {
  readonly state: State;
  readonly routine: Routine;
  scope: Scope;
  /** The class whose body this is. */
  readonly inClass?: Class;
}

/** A place where the code looks at an input's id. */
export interface IdTest {
  /** It compares the id with something unknown. */
  isOpen: boolean;
}

/** What one round sees. Only that of the last round is whole. */
export class Observations {
  readonly valuesAt = new Map<Expr, Values>();
  readonly outputs = new Map<string, Name>();
  readonly inputs = new Map<string, Name>();
  readonly env = new Map<string, Name>();
  /** The variables that the code sets, or asks for in a way that cannot fail. */
  readonly optionalEnv = new Set<string>();
  readonly envReads = new Map<Expr, Name>();
  /** The tests of a type that no value passes. */
  readonly failedTests = new Set<Expr>();
  readonly sends = new Set<Expr>();
  readonly idTests = new Map<Expr, IdTest>();
  readonly receives = new Map<Expr, "waits" | "polls">();
  /** The project's functions that each expression may run. */
  readonly callees = new Map<Expr, Set<Routine>>();
  /** The parameters that each argument goes to. */
  readonly parametersOf = new Map<Expr, Set<Cell>>();
  /** What each call does, where it runs code that was not read. */
  readonly effects = new Map<Expr, "logs" | "stores" | "unknown">();
  echo: Span | undefined;
  openOutputs: string | undefined;
  openInputs: string | undefined;
  hasNode = false;
  startsThread = false;
  handsOverNode = false;
  /** It sets variables whose names are not known, as from a `.env` file. */
  loadsEnv = false;
}

export function setIn<Key, Item>(sets: Map<Key, Set<Item>>, key: Key): Set<Item> {
  const set = sets.get(key) ?? new Set();
  sets.set(key, set);
  return set;
}

export class State {
  readonly language: Language;
  seen = new Observations();
  round = 0;
  hasChanged = false;
  /** In a closing round, an expression that still has no value is taken to be unknown. */
  isClosing = false;
  callDepth = 0;
  /** The routines that may run, in the order in which they were reached. */
  readonly reached = new Set<Routine>();
  readonly routines = new Map<Expr, Routine>();
  readonly methods = new Map<string, Set<Routine>>();
  readonly classes = new Map<Expr | string, Class>();
  readonly topLevels = new Map<SourceFile, Routine>();
  /** The modules from which a Python file imports every name. */
  readonly stars = new Map<SourceFile, Set<Value>>();
  /** In Rust and C, all files share these. */
  readonly globals = new Map<string, Cell>();
  /** The variable that a name or a declaration means. */
  readonly cells = new Map<Expr, Cell>();
  /** Why some of the code was not understood. */
  problem: string | undefined;
  #steps = 0;
  readonly #made = new Map<Place, Map<string, Value>>();
  readonly external = memoize(
    (path: string): Values => (path.length > 80 || path.split(".").length > 5 ? UNKNOWN : [{ kind: "external", path }]),
  );
  readonly module = memoize((stem: string): Values => [{ kind: "module", stem }]);
  readonly isLogCall = memoize(({ callee }: ExprOf<"call">) => isLogging(dottedName(callee)));

  constructor(readonly source: Source) {
    this.language = source.language;
  }

  step(count = 1): void {
    this.#steps += count;
    if (this.#steps > MAX_STEPS) throw new TooComplex();
  }

  add(cell: Cell, values: Values): void {
    this.step((values.length * cell.values.length) >> 5);
    for (const each of values) {
      const value = each.kind === "text" && cell.values.length > MAX_TEXTS_IN_CELL ? (UNKNOWN[0] as Value) : each;
      if (cell.values.includes(value)) continue;
      cell.values = [...cell.values, value];
      this.hasChanged = true;
    }
  }

  orUnknown(values: Values): Values {
    return values.length === 0 && this.isClosing ? UNKNOWN : values;
  }

  /** The same place gives the same value in every round. */
  #once<T extends Value>(at: Place, key: string, make: () => T): T {
    const made = this.#made.get(at) ?? new Map<string, Value>();
    const known = made.get(key);
    if (known) return known as T;
    const value = make();
    this.#made.set(at, made.set(key, value));
    return value;
  }

  text(at: Place, file: SourceFile, text: string, depth = 0, holdsId = false): Values {
    if (text === GAP) return UNKNOWN;
    if (!NAME_LIKE.test(text)) return PROSE;
    const make = (): Text => ({ kind: "text", text, at: file.span(at.start, at.end), depth, holdsId });
    return [this.#once(at, (holdsId ? "?" : "=") + text, make)];
  }

  collection(at: Place, form: "list" | "table" | "pair" | "result"): Collection {
    return this.#once(at, form, () => newCollection(form === "table"));
  }
}

/** A place as a reason names it. */
export function placeOf(file: SourceFile, { start }: Place): string {
  return `${file.name}:${file.lineOf(start)}`;
}

export function noteName(names: Map<string, Name>, text: string, at: Span): void {
  if (text !== "" && !names.has(text)) names.set(text, { text, at });
}
