// What a node's code does with names. It knows no graph, and is plain data apart from its spans.
import type { Span } from "../source/file";
import type { MessageFacts } from "./messages/facts";
import type { Name } from "./names";
import type { StartFacts } from "./python/start/facts";

export interface Names {
  readonly names: readonly Name[];
  /** Why there may be more names than these, as a clause for the user. */
  readonly open?: string | undefined;
  /** The code changes an id before it tests it, so another spelling may pass. */
  readonly isInexact?: boolean;
}

/** What the code does with an input that has none of the names that it tests for. */
export interface OtherInputs extends Pick<Names, "open"> {
  /** It acts on that input too. */
  readonly acceptsAny: boolean;
}

export interface CodeFacts {
  /** Without a dora node or operator, the other facts tell nothing about ports. */
  readonly hasNode: boolean;
  /** The ids under which it connects to dora, as far as they are known. */
  readonly nodeIds?: readonly string[];
  /** Why some of the code was not read or not understood. */
  readonly problem?: string | undefined;
  readonly outputs: Names & {
    /** Where it sends under the name of the input that arrived. */
    readonly echo?: Span | undefined;
  };
  readonly inputs: Omit<Names, "open">;
  readonly env: readonly Name[];
  /** It may read other variables too. */
  readonly readsAnyEnv?: boolean;
  /** The variables without which it fails at start. */
  readonly requiredEnv: readonly Name[];
  /** Where it waits, when it does nothing until an input arrives. */
  readonly onlyReacts?: Span | undefined;
  /** None where its work for one input cannot be told from the rest. It then has no needs. */
  readonly messages?: MessageFacts | undefined;
  /** Only for Python. */
  readonly start?: StartFacts | undefined;
}

/** The names that a program's libraries would use, in functions that the program never calls. */
export type OptionalPorts = Record<"inputs" | "outputs", readonly string[]>;

export function noFacts(problem?: string): CodeFacts {
  const none = { names: [], open: problem };
  return { hasNode: false, problem, outputs: none, inputs: none, env: [], requiredEnv: [] };
}
