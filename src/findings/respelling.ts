// The remedy that writes another name in the place of one.
import { rewrite } from "../source/restyle";
import type { Scalar } from "../source/tree";
import type { Evidence, Remedy } from "./rule";
import { quoted } from "./wording";

export function respelling(at: Scalar, meant: string, evidence?: Evidence, noun?: "input" | "output"): Remedy {
  const title = `change ${noun ? `the ${noun} ` : ""}${quoted(at.text)} to ${quoted(meant)}`;
  return { title, edits: [rewrite(at, meant)], evidence };
}

/** For a name that hides a part of the graph from the rules while it is wrong. */
export function respellings(at: Scalar, candidates: readonly string[], evidence: Evidence = "declared"): Remedy[] {
  return candidates.map((meant) => ({ ...respelling(at, meant, evidence), uncovers: true }));
}
