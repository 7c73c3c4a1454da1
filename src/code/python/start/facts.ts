// What a Python program does at start, and how it uses dora's API. Plain data, which knows no graph.
import type { Span } from "../../../source/file";
import type { ArgumentParser } from "./argparse";
import type { NumberType } from "./numbers";

/** `import a.b`, or one name of `from .a.b import name`. */
export interface Import {
  readonly at: Span;
  /** The number of leading dots. */
  readonly level: number;
  readonly module: readonly string[];
  /** `*` for a star. */
  readonly name?: string | undefined;
}

/** `int(os.getenv("X"))` */
export interface Conversion {
  readonly at: Span;
  readonly variable: string;
  readonly type: NumberType;
  /** It runs for the first input, not at start. */
  readonly isAfterInput: boolean;
  /** The code may leave it out for an empty value. */
  readonly skipsEmpty?: boolean;
}

/** A use of dora's API that fails, or may fail in some version of dora. */
export interface ApiUse {
  readonly at: Span;
  readonly kind: "data" | "event key" | "event type" | "node method" | "no status";
  /** The kind of data that is sent, the key, the type, the method, or the function that gives no status. */
  readonly word: string;
}

export interface StartFacts {
  /** Those that always run, and whose failure nothing catches. */
  readonly imports: readonly Import[];
  readonly conversions: readonly Conversion[];
  /** The one parser that reads the command line at start, if all of it is known. */
  readonly parser?: ArgumentParser<Span> | undefined;
  /** The class `Operator`, where it surely has no `on_event`. */
  readonly operatorWithoutHandler?: Span | undefined;
  readonly apiUses: readonly ApiUse[];
}

/** The names that a module may have. */
export interface ModuleNames {
  readonly names: readonly string[];
  /** The modules from which it imports every name. */
  readonly stars: readonly Pick<Import, "level" | "module">[];
  /** It may have any other name too. */
  readonly isOpen: boolean;
}
