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
  /** A `try` catches an ImportError here, but no SyntaxError. */
  readonly isOptional: boolean;
}

/** A variable that a graph sets, and the inputs of that node. */
export interface GivenVariable {
  readonly name: string;
  readonly isEmpty: boolean;
  readonly inputs: readonly string[];
}

/** `int(os.getenv("X"))` */
export interface Conversion {
  readonly at: Span;
  readonly type: NumberType;
  /** The input for which it runs. None at start. */
  readonly input?: string | undefined;
}

/** A use of dora's API that fails, or may fail in some version of dora. */
export interface ApiUse {
  readonly at: Span;
  readonly kind: "data" | "event key" | "event type" | "node method" | "no status";
  /** The kind of data that is sent, the key, the type, the method, or the function that gives no status. */
  readonly word: string;
}

export interface StartFacts {
  /** Those that always run. */
  readonly imports: readonly Import[];
  /** The environment variables that may go straight into `int()` or `float()`. */
  readonly converted: readonly string[];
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
