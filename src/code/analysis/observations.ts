// What one round of the analysis finds at each place in the code. Only the last round's findings are complete.
import type { Span } from "../../source/file";
import type { Name } from "../names";
import type { Expr } from "../syntax";
import type { Cell, Routine, Values } from "./values";

// How much of an input a value carries.
export const NONE = 0;
/** Its id, its metadata, or the event as a whole. */
export const ENVELOPE = 1;
export const DATA = 2;

/** A place where the code looks at an input's id. */
export interface IdTest {
  readonly names: Name[];
  /** It compares the id with something unknown, so other names may pass too. */
  isOpen: boolean;
  /** It compares something that was computed from the id, such as the id in lower case. */
  isComputed: boolean;
  /** Each of the names surely passes. */
  isCertain: boolean;
}

/** What a call of a library does, where that matters to the flow of control. */
export type Effect =
  | "unknown"
  /** It may act, but it neither keeps nor changes its arguments. */
  | "reads"
  | "logs"
  | "stores"
  /** It ends the program. */
  | "exits"
  /** It gives its receiver back. */
  | "passes"
  // These give their receiver too. On an error they keep it, panic, or return it to the caller.
  | "keepsError"
  | "unwraps"
  | "returnsError"
  // These make an option or a result.
  | "some"
  | "ok"
  | "error";

export class Observations {
  readonly values = new Map<Expr, Values>();
  /** The tests whose result is known from the code alone. */
  readonly decided = new Map<Expr, boolean>();
  /** The project's functions that each expression may run. */
  readonly callees = new Map<Expr, Set<Routine>>();
  /** The parameters that each argument goes to. */
  readonly parametersOf = new Map<Expr, Set<Cell>>();
  readonly effects = new Map<Expr, Effect>();
  /** The calls of a library's function or method. It may call the project's functions often, later or never. */
  readonly libraryCalls = new Set<Expr>();
  /** The uses of macros, which may return or leave a loop. */
  readonly macros = new Set<Expr>();

  hasNode = false;
  readonly nodeIds = new Set<string>();
  /** It starts a thread, or asks whether an event is there before it waits. */
  needNotWait = false;

  /** Each call that sends, with what the output's name may be. */
  readonly sends = new Map<Expr, Values>();
  readonly outputs = new Map<string, Name>();
  /** Where it sends under the name of the input that arrived. */
  echo: Span | undefined;
  openOutputs: string | undefined;
  /** Code that was not read may send. */
  losesNode = false;

  readonly receives = new Map<Expr, "waits" | "polls">();
  readonly idTests = new Map<Expr, IdTest>();
  /** The event types that pass each test of the type, as `eventTypeKey` spells them. */
  readonly typeTests = new Map<Expr, readonly string[]>();
  /** How much of the input each read of an event's field gives. */
  readonly eventFields = new Map<Expr, number>();
  /** The keys that the code reads from a table which it fills by id, as with `latest["pose"]`. */
  readonly storedInputs = new Map<string, Name>();
  /** Where an event or an id goes to code that was not read. */
  readonly escapes = new Set<Expr>();
  openInputs: string | undefined;

  readonly env = new Map<string, Name>();
  /** The reads of one known variable, and what each does when it is not set. */
  readonly envReads = new Map<Expr, Name & { readonly whenUnset: "raises" | "givesError" | "goesOn" }>();
  /** The variables that the code sets, or asks for in a way that cannot fail. */
  readonly optionalEnv = new Set<string>();
  /** It may set variables whose names are not known. */
  setsAnyEnv = false;
  /** It may read variables whose names are not known. */
  readsAnyEnv = false;
}

export function noteName(names: Map<string, Name>, { text, at }: Name): void {
  if (text !== "" && !names.has(text)) names.set(text, { text, at });
}

export function setIn<Key, Item>(sets: Map<Key, Set<Item>>, key: Key): Set<Item> {
  const set = sets.get(key) ?? new Set();
  sets.set(key, set);
  return set;
}

/** One spelling for `"INPUT_CLOSED"`, `Event::InputClosed` and `DoraEventType_InputClosed`. */
export const eventTypeKey = (written: string): string => written.replace(/^.*(\.|Type_)|_/g, "").toLowerCase();
