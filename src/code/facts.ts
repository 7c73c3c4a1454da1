// What a node's code does with names. It knows no graph.
import type { Span } from "../source/file";
import type { Name } from "./names";
import { perSource, type Source } from "./source";

export interface Names {
  readonly names: readonly Name[];
  /** Why there may be more names than these, as a clause for the user. */
  readonly open: string | undefined;
}

export interface CodeFacts {
  /** Without a dora node or operator, the other facts tell nothing about ports. */
  readonly hasNode: boolean;
  /** Why some of the code was not read or not understood. */
  readonly problem: string | undefined;
  readonly outputs: Names & {
    /** Where it sends under the name of the input that arrived. */
    readonly echo: Span | undefined;
  };
  readonly inputs: Names & {
    /** It acts on an input of any other name too. */
    readonly acceptsAny: boolean;
  };
  readonly env: readonly Name[];
  /** The variables without which it fails at start. */
  readonly requiredEnv: readonly Name[];
  /** Where it waits, when it does nothing until an input arrives. */
  readonly onlyReacts: Span | undefined;
}

/** This parses, and so is slow: ask `scan.ts` first. */
export const factsOf: (source: Source) => CodeFacts = perSource((source) =>
  (require("./analysis") as typeof import("./analysis")).analyze(source),
);
