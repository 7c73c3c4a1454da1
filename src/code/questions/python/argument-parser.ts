// The `argparse` parser that a program builds and uses at start. Any use of it that is not modelled makes it unknown.
import type { Span } from "../../../source/file";
import type { State } from "../../analysis/state";
import type { Cell } from "../../analysis/values";
import type { Argument, ArgumentParser } from "../../python/start/argparse";
import { type Expr, partsOf } from "../../syntax";
import type { Step, Trace } from "../../walk/step";
import {
  argumentsOf,
  calleeOf,
  isWrapped,
  literalOf,
  makersOf,
  mayCatch,
  methodOf,
  someReached,
  spanOf,
  writtenAs,
} from "../steps";
import { declaredArguments } from "./add-argument";

const PLAIN_OPTION =
  /^(prog|usage|description|epilog|formatter_class|argument_default|add_help|allow_abbrev|exit_on_error)$/;
const GROUP = /^add_(argument|mutually_exclusive)_group$/;
const PARSE = /^parse_(known_)?args$/;
const HARMLESS = /^(error|exit|(print|format)_(help|usage)|(set|get)_defaults?)$/;
/** Any other mention of `argv` may change the command line. */
const CHANGES_ARGV =
  /(?<!(len|print)\(sys)\.argv\b(?!\[(0|1:)\](?! *\+?=[^=]))|\bdel sys\.argv|\bimport\b.*\bargv\b|\bfrom sys import [*(]/;

/** The steps whose value may be the parser or one of its groups. The trace has each step after its sources. */
function holdersOf(made: Step, steps: readonly Step[]): Set<Step> {
  const holders = new Set([made]);
  for (const step of steps) {
    const isGroup = GROUP.test(methodOf(step) ?? "") && holders.has(step.parts[0] as Step);
    if (isGroup || step.sources.some((source) => holders.has(source))) holders.add(step);
  }
  return holders;
}

/** Whether the value only moves on, to a place where the walk follows it. */
function isFollowed(step: Step, state: State): boolean {
  const { parent } = step;
  if (!parent) return true;
  const { expr } = parent;
  if (expr.kind === "assign") return expr.target.kind === "name";
  if (expr.kind === "exit") return step.visit.caller?.isExact === true;
  if (expr.kind !== "call") return expr.kind === "block";
  const isPlainCall = parent.entered.length === 1 && !parent.isSkipped && !state.seen.effects.has(expr);
  return (
    isPlainCall &&
    argumentsOf(parent) !== undefined &&
    !parent.entered[0]?.routine.definition.parameters.some(({ gathers }) => gathers)
  );
}

/** Whether code that the walk did not see may use the parser. */
function isUsedElsewhere(holders: ReadonlySet<Step>, state: State): boolean {
  const cells = new Set<Cell | undefined>(Array.from(holders, ({ cell }) => cell));
  cells.delete(undefined);
  const seen = new Set<Expr>(Array.from(holders).flatMap(({ expr, parent }) => [expr, parent?.expr ?? expr]));
  return someReached(state, (expr) => {
    if (expr.kind === "member" && expr.name === "add_argument" && !seen.has(expr.of)) return true;
    if (expr.kind === "member" && HARMLESS.test(expr.name)) return false;
    const operands = expr.kind === "assign" ? [expr.value] : partsOf(expr);
    return operands.some((part) => cells.has(state.cells.get(part)) && !seen.has(part));
  });
}

/** `None`, `sys.argv[1:]`, or a parameter of the entry function that is `None` since nobody gives it. */
function standsForCommandLine(maker: Step): boolean {
  const { visit, cell, sources } = maker;
  const { fallback } = (cell && visit.routine.definition.parameters[visit.routine.parameters.indexOf(cell)]) ?? {};
  if (visit.caller || fallback?.kind !== "constant" || fallback.value !== null)
    return literalOf(maker) === null || writtenAs(maker) === "sys.argv[1:]";
  return sources.length === (cell?.writers?.size ?? 0) && sources.flatMap(makersOf).every(standsForCommandLine);
}

function readsCommandLine(parse: Step, steps: readonly Step[]): boolean {
  const given = argumentsOf(parse);
  const words = given?.positional[0] ?? given?.named.get("args");
  if (!words) return given !== undefined;
  const makers = makersOf(words);
  const holdsWords = (step: Step): boolean =>
    step.expr.kind === "name" &&
    ((words.cell && step.cell === words.cell) || makersOf(step).some((each) => makers.includes(each)));
  const leavesAlone = ({ parent }: Step): boolean =>
    !parent ||
    parent === parse ||
    /^(not|logic|branch|test)$/.test(parent.expr.kind) ||
    (parent.entered.length > 0 && !parent.isSkipped);
  return makers.every(standsForCommandLine) && steps.filter(holdsWords).every(leavesAlone);
}

export function parserAtStart({ steps }: Trace, state: State): ArgumentParser<Span> | undefined {
  const [made, other] = steps.filter((step) => step.isSure && calleeOf(step, state) === "argparse.ArgumentParser");
  const options = made && !other ? argumentsOf(made) : undefined;
  if (!made || !options || options.positional.length > 4) return undefined;
  if (![...options.named.keys()].every((name) => PLAIN_OPTION.test(name))) return undefined;
  if (state.source.files.some(({ text }) => CHANGES_ARGV.test(text))) return undefined;

  const holders = holdersOf(made, steps);
  const declared: Argument<Span>[] = [];
  const parses: Step[] = [];
  for (const holder of holders) {
    const call = holder.parent?.parts[0] === holder ? holder.parent : undefined;
    const method = call && methodOf(call);
    if (!call || !method) {
      if (isFollowed(holder, state)) continue;
      return undefined;
    }
    if (HARMLESS.test(method)) continue;
    if (
      !call.isSure ||
      (call.catches !== made.catches && !PARSE.test(method)) ||
      parses.length > 0 ||
      !makersOf(holder).every((maker) => maker === made || GROUP.test(methodOf(maker) ?? ""))
    )
      return undefined;
    const added = method === "add_argument" && !call.isUsed ? declaredArguments(call, state) : undefined;
    if (added) declared.push(...added);
    else if (PARSE.test(method)) parses.push(call);
    else if (!GROUP.test(method)) return undefined;
  }
  const [parse] = parses;
  // With `exit_on_error=False` the refusal is an ordinary exception.
  const passesExit = (name: string): boolean => name === "Exception" && !options.named.has("exit_on_error");
  if (!parse || mayCatch({ catches: parse.catches.filter((name) => !passesExit(name)) }, "SystemExit"))
    return undefined;
  if (isWrapped(parse, state) || !readsCommandLine(parse, steps) || isUsedElsewhere(holders, state)) return undefined;

  const [hasHelp, allowsPrefixes] = ["add_help", "allow_abbrev"].map((name) =>
    options.named.has(name) ? literalOf(options.named.get(name)) : true,
  );
  if (hasHelp === undefined || allowsPrefixes === undefined) return undefined;
  const help = {
    names: ["-h", "--help"],
    at: spanOf(made),
    fewestValues: 0,
    mostValues: 0,
    isRequired: false,
    exits: true,
  };
  return {
    at: spanOf(parse),
    arguments: hasHelp ? [help, ...declared] : declared,
    allowsPrefixes: Boolean(allowsPrefixes),
    ignoresUnknown: methodOf(parse) === "parse_known_args",
  };
}
