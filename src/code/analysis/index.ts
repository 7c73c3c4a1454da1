import type { CodeFacts } from "../facts";
import { showsNode } from "../scan";
import type { Source } from "../source";

export function analyze(source: Source): CodeFacts {
  const open = "its names were not followed through the code";
  return {
    hasNode: showsNode(source),
    outputs: { names: [], open, echo: undefined },
    inputs: { names: [], open, acceptsAny: false },
    env: [],
    requiredEnv: [],
    onlyReacts: undefined,
  };
}
