// What a Python program does at start, and how it uses dora's API.
import type { State } from "../../analysis/state";
import type { Import, StartFacts } from "../../python/start/facts";
import type { Trace } from "../../walk/step";
import { apiUsesIn } from "./api-uses";
import { parserAtStart } from "./argument-parser";
import { conversionsIn } from "./conversions";
import { operatorWithoutHandler } from "./operator";
import { mayCatch, spanOf } from "./steps";

function importsAtStart({ steps }: Trace): Import[] {
  const imports = new Map<object, Import>();
  for (const step of steps) {
    const { expr } = step;
    if (expr.kind !== "import" || !step.isSure || mayCatch(step, "ImportError", "ModuleNotFoundError")) continue;
    const { level, path, isStar, endsInName } = expr;
    const [module, name] = endsInName ? [path.slice(0, -1), path.at(-1)] : [path, isStar ? "*" : undefined];
    imports.set(expr, { at: spanOf(step), level, module, name });
  }
  return [...imports.values()];
}

export function startFacts(start: Trace, state: State): StartFacts {
  const imports = importsAtStart(start);
  // Code that was not read may hold the other half of anything else.
  if (state.problem || state.source.unread.length > 0) return { imports, conversions: [], apiUses: [] };
  return {
    imports,
    conversions: conversionsIn(start, state),
    parser: parserAtStart(start, state),
    operatorWithoutHandler: operatorWithoutHandler(state),
    apiUses: apiUsesIn(state),
  };
}
