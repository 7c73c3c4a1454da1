// What one call of argparse's `add_argument` declares.
import type { Span } from "../../../source/file";
import type { State } from "../../analysis/state";
import type { Argument } from "../../python/start/argparse";
import type { Step } from "../../walk/step";
import { argumentsOf, calleeOf, itemsOf, libraryNameOf, literalOf, onlyMakerOf, spanOf } from "../steps";

type Counts = readonly [fewest: number, most?: number];

const LONGEST_RANGE = 1000;
const TAKES_VALUES = /^(store|append|extend)$/;
const TAKES_NONE = /^(store_(true|false|const)|append_const|count|help|version|argparse\.BooleanOptionalAction)$/;
const COUNTS = new Map<unknown, Counts>([
  [null, [1, 1]],
  ["?", [0, 1]],
  ["*", [0]],
  ["+", [1]],
]);

function countsOf(action: string, nargs: Step | undefined): Counts | undefined {
  if (!TAKES_VALUES.test(action)) return TAKES_NONE.test(action) ? [0, 0] : undefined;
  const count = nargs ? literalOf(nargs) : null;
  return typeof count === "number" ? [count, count] : COUNTS.get(count);
}

function choicesOf(given: Step | undefined, state: State): (string | number)[] | undefined {
  const made = onlyMakerOf(given);
  if (!given || !made) return undefined;
  if (calleeOf(made, state) === "range") {
    const [from, to, step] = (made.parts.length === 2 ? [0] : []).concat(
      made.parts.slice(1).map((part) => Number(literalOf(part))),
    );
    if (from === undefined || to === undefined || step !== undefined || !(to - from <= LONGEST_RANGE)) return undefined;
    return Array.from({ length: to - from }, (_, index) => from + index);
  }
  const choices = itemsOf(given, state)?.map(literalOf);
  return choices?.every((each) => typeof each === "string" || typeof each === "number") ? choices : undefined;
}

/** None where it is not known which words the argument takes. */
export function declaredArguments(call: Step, state: State): Argument<Span>[] | undefined {
  const { positional = [], named } = argumentsOf(call) ?? {};
  const names = positional.map(literalOf);
  if (!named || names.length === 0 || !names.every((name) => typeof name === "string")) return undefined;
  const [given, converter] = [named.get("action"), named.get("type")];
  const action = String(given ? (literalOf(given) ?? libraryNameOf(given.expr, state)) : "store");
  const counts = countsOf(action, named.get("nargs"));
  if (!counts) return undefined;
  const type = converter ? libraryNameOf(converter.expr, state) : "str";
  const negations = action.endsWith("OptionalAction") ? names.filter((name) => name.startsWith("--")) : [];
  return [
    {
      names: [...names, ...negations.map((name) => `--no-${name.slice(2)}`)],
      at: spanOf(call),
      fewestValues: counts[0],
      mostValues: counts[1],
      isRequired:
        onlyMakerOf(named.get("required")) === named.get("required") && literalOf(named.get("required")) === true,
      type: type === "int" || type === "float" || type === "str" ? type : undefined,
      choices: choicesOf(named.get("choices"), state),
      exits: action === "help" || action === "version",
    },
  ];
}
