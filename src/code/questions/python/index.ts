// What a Python program does at start, and how it uses dora's API.
import type { State } from "../../analysis/state";
import type { Import, StartFacts } from "../../python/start/facts";
import type { Step, Trace } from "../../walk/step";
import { isWrapped, mayCatch, spanOf } from "../steps";
import { apiUsesIn } from "./api-uses";
import { parserAtStart } from "./argument-parser";
import { convertedVariables } from "./conversions";
import { missingStatus, operatorWithoutHandler } from "./operator";

function importsAtStart({ steps }: Trace, state: State): Import[] {
  const imports = new Map<object, Import>();
  for (const step of steps) {
    const { expr, visit } = step;
    if (expr.kind !== "import" || !step.isSure || isWrapped(step, state)) continue;
    const { file } = visit.routine;
    // In a file that was only partly understood, an indented line may have lost its `try` or its `if`.
    if (state.language.syntaxOf(file).problem && file.columnOf(expr.start) > 1) continue;
    const isOptional = mayCatch(step, "ImportError", "ModuleNotFoundError");
    if (isOptional && (mayCatch(step, "SyntaxError") || !beginsTry(step) || imports.has(expr))) continue;
    const { level, path, isStar, endsInName } = expr;
    const [module, name] = endsInName ? [path.slice(0, -1), path.at(-1)] : [path, isStar ? "*" : undefined];
    imports.set(expr, { at: spanOf(step), level, module, name, isOptional });
  }
  return [...imports.values()];
}

/** Whether nothing in its `try` can fail before this step. */
function beginsTry(step: Step): boolean {
  let inner = step;
  while (inner.parent?.parts[0] === inner && inner.expr.kind !== "try") inner = inner.parent;
  return inner.expr.kind === "try" && !mayCatch(inner, "ImportError", "ModuleNotFoundError");
}

export function startFacts(start: Trace, state: State): StartFacts {
  const imports = importsAtStart(start, state);
  // Code that was not read may hold the other half of anything else.
  if (state.problem || state.source.unread.length > 0) return { imports, converted: [], apiUses: [] };
  return {
    imports,
    converted: convertedVariables(start, state),
    parser: parserAtStart(start, state),
    operatorWithoutHandler: operatorWithoutHandler(state),
    apiUses: [...apiUsesIn(state), ...missingStatus(state)],
  };
}
