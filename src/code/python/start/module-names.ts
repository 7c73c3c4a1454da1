// The names that a module's top level may bind when it is imported.
import type { SourceFile } from "../../../source/file";
import { type Arm, type Expr, partsOf } from "../../syntax";
import { syntaxOfPython } from "../parse";
import type { ModuleNames } from "./facts";

/** The ways in which a module makes names that it does not spell as variables. */
const MAKES_NAMES =
  /\b(globals|locals|vars)\(\)|\bexec\(|\bmodules(\[|\.get\()|\bglobal_enum\b|\._convert_\(|\bf_globals\b|__globals__/;
/** These bind a name from places that the translation leaves out, or from an inner scope. */
const BINDS_FROM_INSIDE = /\bglobal\b(?:[^\n\\]|\\\r?\n)*|(?<![\p{L}\w])[\p{L}\w]+ *:=|\*\*[\p{L}\w]+,?\s*\}/gu;
const NEVER_ON_IMPORT = /^(__name__ *== *["']__main__["']|(typing\.)?TYPE_CHECKING)$/;

export function readModuleNames(file: SourceFile): ModuleNames {
  const { text } = file;
  const { body, problem } = syntaxOfPython(file);
  const names = new Set(
    text
      .match(BINDS_FROM_INSIDE)
      ?.join()
      .match(/[\p{L}\w]+/gu),
  );
  const stars: ModuleNames["stars"][number][] = [];
  const neverRuns = ({ test }: Arm): boolean =>
    test !== undefined && test.kind !== "not" && NEVER_ON_IMPORT.test(text.slice(test.start, test.end));
  const visit = (expr: Expr): void => {
    if (expr.kind === "assign" && expr.target.kind === "name") names.add(expr.target.name);
    else if (expr.kind === "import" && expr.isStar) stars.push({ level: expr.level, module: expr.path });
    const running = expr.kind === "branch" ? { ...expr, arms: expr.arms.filter((arm) => !neverRuns(arm)) } : expr;
    for (const part of partsOf(running)) visit(part);
  };
  for (const expr of body) visit(expr);
  return {
    // The translation names its own helper variables with a `#`. Python normalises every name.
    names: [...names].filter((name) => !name.startsWith("#")).map((name) => name.normalize("NFKC")),
    stars,
    isOpen: problem !== undefined || names.has("__getattr__") || MAKES_NAMES.test(text),
  };
}
