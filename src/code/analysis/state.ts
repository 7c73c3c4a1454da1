// What is known so far about one program, and what the analysis needs to be told about its language.
import type { SourceFile } from "../../source/file";
import { memoize } from "../../source/memo";
import type { MessageLibrary } from "../messages/shapes";
import { GAP } from "../names";
import type { Source } from "../source";
import type { Expr, ExprOf, Place, Syntax } from "../syntax";
import { Observations } from "./observations";
import {
  Cell,
  type Class,
  type Collection,
  FROM_ID,
  newCollection,
  type Routine,
  type Scope,
  type Text,
  UNKNOWN,
  type Value,
  type Values,
} from "./values";

const MAX_STEPS = 4_000_000;
const MAX_VALUES_IN_CELL = 400;
const NAME_LIKE = /^[\w./,:{}\0\u0080-\uffff-]{0,200}$/;

export class TooComplex extends Error {}

/** Where the running code is. `scope` changes as a block declares variables. */
export interface Frame {
  readonly state: State;
  readonly routine: Routine;
  scope: Scope;
  /** The class whose body this is. */
  readonly inClass?: Class;
}

export interface Argument {
  readonly values: Values;
  readonly expr?: Expr;
  readonly keyword?: string | undefined;
  readonly isSpread?: boolean | undefined;
  readonly isMutable?: boolean | undefined;
}

export interface Call {
  readonly at: Expr;
  readonly args: readonly Argument[];
  readonly frame: Frame;
}

/**
 * What a library's function, method or field gives. `name` is a function's dotted path, or a member's name. With
 * `undefined` the meaning does not apply to this call, and the next one is tried.
 */
export type Meaning<Receiver = Value> = (call: Call, name: string, receiver: Receiver) => Values | undefined;
/** The meanings that fit a name. What has no meaning is code that was not read. */
export type Table<Receiver = Value> = (name: string) => readonly Meaning<Receiver>[];
export type TablesByKind = { readonly [Kind in Value["kind"]]?: Table<Value & { kind: Kind }> };

/** The functions through which the program is entered. */
export interface Entries {
  /** These run in this order at start. */
  readonly first: readonly Routine[];
  /** An operator's functions that get each event. */
  readonly handlers: readonly Routine[];
  /** These may run at any time. */
  readonly others: readonly Routine[];
}

export interface Language {
  syntaxOf(file: SourceFile): Syntax;
  /** All files share their top-level names, and a variable lives in its block. Otherwise as in Python. */
  readonly hasBlockScope: boolean;
  /** A loop over a table takes pairs, and not keys. */
  readonly loopsOverPairs: boolean;
  /** Which texts code can change in place: any that it is given, or only those that are passed as mutable. */
  readonly mutableTexts: "all" | "marked" | "none";
  /** The names that the language gives a meaning to. `self` holds the object when no parameter does. */
  readonly special: {
    readonly [Role in
      | "self"
      | "ownClass"
      | "call"
      | "index"
      | "missingMember"
      | "next"
      | "iterate"]?: readonly string[];
  };
  /** The names, as written, of the calls that only print or log. */
  readonly logs: RegExp;
  /** By the callee as it is written. This is asked first, even where the project defines the name. */
  readonly written: Table<undefined>;
  /** By dotted path. */
  readonly functions: Table<undefined>;
  /** The methods of any value. These come before those of one kind of value. */
  readonly anyMethods: Table;
  /** `a[b]` is the method `[]`, and a call of an object the method `()`. */
  readonly methods: TablesByKind;
  readonly fields: TablesByKind;
  /** None where the types of messages are not read. */
  readonly messages?: MessageLibrary;
  /** What a name means when no enclosing function has such a variable. */
  globalName(name: string, frame: Frame): Values;
  import?(expr: ExprOf<"import">, frame: Frame): Values;
  /** The result of a test, where the code alone decides it. */
  decide?(test: Expr, frame: Frame): boolean | undefined;
  /** Makes an object of one of the project's classes. */
  construct(klass: Class, call: Call): Values;
  /** Whether a base class from a library may read and replace the fields of its subclass. */
  usesFields(base: Value): boolean;
  /** Whether a library or the language may call this method of an object. `isGiven`: the library got the object. */
  isCalledBack(method: Routine, klass: Class, isGiven: boolean): boolean;
  /** Runs the program from where it is entered. */
  enter(state: State): Entries;
}

export class State {
  seen = new Observations();
  entries: Entries = { first: [], handlers: [], others: [] };
  round = 0;
  hasChanged = false;
  /** The change may give a value to what has none yet. One more text beside others, or an unknown value, seldom does. */
  hasNewPaths = false;
  /** In a closing round, an expression that still has no value is taken to be unknown. */
  isClosing = false;
  callDepth = 0;
  /** The routines that may run, in the order in which they were reached. */
  readonly reached = new Set<Routine>();
  readonly routines = new Map<Expr, Routine>();
  readonly methods = new Map<string, Set<Routine>>();
  readonly classes = new Map<Expr | string, Class>();
  readonly topLevels = new Map<SourceFile, Routine>();
  /** The modules from which a file imports every name. */
  readonly stars = new Map<SourceFile, Set<Value>>();
  /** The top-level variables, where all files share them. */
  readonly globals = new Map<string, Cell>();
  /** The variable that a name or a declaration means. */
  readonly cells = new Map<Expr, Cell>();
  /** One table stands for the metadata of all inputs. */
  readonly metadata = newCollection(true);
  /** Why some of the code was not understood. */
  problem: string | undefined;
  #steps = 0;
  readonly #made = new Map<Place, Map<string, Value>>();
  readonly external = memoize(
    (path: string): Values => (path.length > 80 || path.split(".").length > 5 ? UNKNOWN : [{ kind: "external", path }]),
  );
  readonly module = memoize((stem: string): Values => [{ kind: "module", stem, file: this.source.modules.get(stem) }]);

  /** `evaluate` is passed in, since it is built on all that calls it back. */
  constructor(
    readonly source: Source,
    readonly language: Language,
    readonly evaluate: (expr: Expr, frame: Frame) => Values,
  ) {
    for (const cell of [this.metadata.keys, this.metadata.items, this.metadata.loose]) cell.values = UNKNOWN;
  }

  /** All that an expression may be, once the values have settled. `None` and `null` are no value. */
  valuesOf(expr: Expr): Values {
    return this.seen.values.get(expr) ?? UNKNOWN;
  }

  renewBudget(): void {
    this.#steps = 0;
  }

  step(count = 1): void {
    this.#steps += count;
    if (this.#steps > MAX_STEPS) throw new TooComplex();
  }

  add(cell: Cell, values: Values): void {
    if (values === cell.values) return;
    this.step((values.length * cell.values.length) >> 5);
    for (const each of values) {
      const value = each.kind === "text" && cell.values.length > MAX_VALUES_IN_CELL ? (UNKNOWN[0] as Value) : each;
      if (cell.values.includes(value)) continue;
      this.hasNewPaths ||= value.kind !== "unknown" && (value.kind !== "text" || cell.values.length === 0);
      cell.values = [...cell.values, value];
      this.hasChanged = true;
    }
  }

  /** Adds values, and notes the place as a writer of the cell. */
  write(cell: Cell, values: Values, at: Expr, routine: Routine): void {
    this.add(cell, values);
    cell.writers ??= new Map();
    cell.writers.set(at, routine);
  }

  orUnknown(values: Values): Values {
    return values.length === 0 && this.isClosing ? UNKNOWN : values;
  }

  /** The same place gives the same value in every round. */
  valueAt<T extends Value>(at: Place, key: string, make: () => T): T {
    const made = this.#made.get(at) ?? new Map<string, Value>();
    const known = made.get(key);
    if (known) return known as T;
    const value = make();
    this.#made.set(at, made.set(key, value));
    return value;
  }

  text(at: Place, file: SourceFile, text: string, depth = 0, holdsId = false): Values {
    if (text === GAP || !NAME_LIKE.test(text)) return holdsId ? FROM_ID : UNKNOWN;
    return this.valueAt(at, (holdsId ? "?" : "=") + text, () => {
      const made: Text = { kind: "text", text, at: file.span(at.start, at.end), depth, holdsId, versions: new Cell() };
      made.versions.values = [made];
      return made;
    }).versions.values;
  }

  collection(at: Place, form: "list" | "table" | "pair" | "result"): Collection {
    return this.valueAt(at, form, () => newCollection(form === "table"));
  }
}

/** The result of the first meaning in the table that applies. */
export function meaningOf<Receiver>(
  table: Table<Receiver> | undefined,
  call: Call,
  name: string,
  receiver: Receiver,
): Values | undefined {
  for (const meaning of table?.(name) ?? []) {
    const values = meaning(call, name, receiver);
    if (values) return values;
  }
  return undefined;
}

export function meaningFor(tables: TablesByKind, call: Call, name: string, receiver: Value): Values | undefined {
  return meaningOf(tables[receiver.kind] as Table | undefined, call, name, receiver);
}

/** A reason for the user, with the file and line that it is about. */
export function withPlace(reason: string, { file }: Routine, { start }: Place): string {
  return `${reason} (${file.name}:${file.lineOf(start)})`;
}
