// The names that a module's top level may bind, under any condition.
import type { SourceFile } from "../../../source/file";
import { type Expr, partsOf } from "../../syntax";
import { syntaxOfPython } from "../parse";
import type { ModuleNames } from "./facts";

/** The ways in which a module makes names that it does not spell as variables. */
const MAKES_NAMES =
  /\b(globals|locals|vars)\(\)|\bexec\(|\bmodules(\[|\.get\()|\bglobal_enum\b|\._convert_\(|\bf_globals\b/;

export function readModuleNames(file: SourceFile): ModuleNames {
  const { body, problem } = syntaxOfPython(file);
  const names = new Set<string>();
  const stars: ModuleNames["stars"][number][] = [];
  const visit = (expr: Expr, isTopLevel: boolean): void => {
    if (expr.kind === "assign" && expr.target.kind === "name" && isTopLevel) names.add(expr.target.name);
    else if (expr.kind === "import" && expr.isStar) stars.push({ level: expr.level, module: expr.path });
    else if (expr.kind === "class") for (const part of expr.body) visit(part, false);
    else if (expr.kind === "function") {
      for (const name of expr.outer ?? []) names.add(name);
      visit(expr.body, false);
    }
    for (const part of partsOf(expr)) visit(part, isTopLevel);
  };
  for (const expr of body) visit(expr, true);
  return {
    // The translation names its own helper variables with a `#`.
    names: [...names].filter((name) => !name.startsWith("#")),
    stars,
    isOpen: problem !== undefined || names.has("__getattr__") || MAKES_NAMES.test(file.text),
  };
}
