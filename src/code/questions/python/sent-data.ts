// Data that `send_output` surely refuses.
import { groupBy } from "../../../graph/digraph";
import { memoize } from "../../../source/memo";
import type { State } from "../../analysis/state";
import type { ApiUse } from "../../python/start/facts";
import { type Expr, type ExprOf, exprsIn, partsOf } from "../../syntax";
import type { Step } from "../../walk/step";
import { type ApiCheck, expectsFailure, isDecorated, isOnly, libraryNameOf, makersOf, spanOf } from "../steps";

type Table = readonly (readonly [RegExp, string])[];

const [NONE, NUMBER, TEXT, LIST, NUMPY] = ["`None`", "a number", "a `str`", "a list", "a numpy array"];

const FUNCTIONS: Table = [
  [/^(str|repr|input|json\.dumps)$/, TEXT],
  [/^(int|float|len|round|time\.(time|monotonic|perf_counter)(_ns)?|random\.(random|randint|uniform))$/, NUMBER],
  [/^(list|sorted)$/, LIST],
  [/^dict$/, "a dict"],
  [/^(tuple|set)$/, "a tuple or a set"],
  [/^bool$/, "a `bool`"],
  [/^bytearray$/, "a `bytearray`"],
  [/^memoryview$/, "a `memoryview`"],
  [/^numpy\.((as)?array|ascontiguousarray|(zeros|ones|empty|full)(_like)?|eye|arange|linspace|frombuffer)$/, NUMPY],
  [/^numpy\.(concatenate|[hv]?stack|random\.rand\w*)$|^cv2\.(imread|imdecode|resize|cvtColor|flip)$/, NUMPY],
  [/^pyarrow\.scalar$/, "an Arrow scalar"],
  [/^pyarrow\.(table|Table\.from_\w+)$/, "an Arrow table"],
  [/^pyarrow\.chunked_array$/, "a chunked array"],
  [/^pyarrow\.py_buffer$/, "an Arrow buffer"],
];
const METHODS: Table = [
  [/^(to_numpy|numpy|ravel|reshape|astype)$/, NUMPY],
  [/^(tolist|to_pylist)$/, LIST],
];

const EVENT_ITEMS = new Map([
  ["id", TEXT],
  ["type", TEXT],
  ["metadata", "a dict"],
]);
const [MOST_DEPTH, MOST_VALUES] = [3, 10];

const rowFor = (name: string | undefined, table: Table) => table.find(([pattern]) => pattern.test(name ?? ""))?.[1];

const isText = (expr: Expr): boolean => expr.kind === "text" && !expr.isBytes;

/** The kind of values that all have one. `None` alone may only hold a place. */
function commonKind(kinds: readonly (string | undefined)[]): string | undefined {
  return kinds.includes(undefined) ? undefined : kinds.find((kind) => kind !== NONE);
}

/** Tells what a value is, if dora refuses it. It looks at all assignments and returns, in any order. */
class Kinds {
  readonly #open = new Set<object>();

  constructor(readonly state: State) {}

  of(expr: Expr): string | undefined {
    const { state } = this;
    state.step();
    switch (expr.kind) {
      case "constant":
        return expr.value === null ? NONE : typeof expr.value === "number" ? NUMBER : "a `bool`";
      case "text":
        return expr.isBytes ? undefined : TEXT;
      case "collection":
        return expr.form === "table" ? "a dict" : expr.isFrozen ? "a tuple" : LIST;
      case "join":
      case "other": {
        const [left, right] = expr.parts;
        const keepsKind = expr.op === "*" ? right?.kind === "constant" : /^[-+/]$/.test(expr.op ?? "");
        return left && (keepsKind || (expr.kind === "join" && isText(left))) ? this.of(left) : undefined;
      }
      case "each":
        return expr.of.kind === "call" && libraryNameOf(expr.of.callee, state) === "range" ? NUMBER : undefined;
      case "index":
        return expr.key.kind === "text" && isOnly(expr.of, state, "event")
          ? EVENT_ITEMS.get(expr.key.value)
          : undefined;
      case "name": {
        const cell = state.cells.get(expr);
        const writers = cell?.isParameter ? [] : [...(cell?.writers?.keys() ?? [])];
        return (
          cell &&
          this.#ofAll(
            cell,
            writers.map((each) => (each.kind === "assign" ? each.value : undefined)),
          )
        );
      }
      case "call":
        return this.#ofCall(expr);
      default:
        return undefined;
    }
  }

  #ofCall(call: ExprOf<"call">): string | undefined {
    const { callees, effects } = this.state.seen;
    const { callee } = call;
    const [routine, other] = callees.get(call) ?? [];
    if (!routine) {
      const method = callee.kind === "member" ? callee.name : undefined;
      if (callee.kind === "member" && method === "join" && isText(callee.of)) return TEXT;
      return rowFor(libraryNameOf(callee, this.state), FUNCTIONS) ?? rowFor(method, METHODS);
    }
    if (other || effects.has(call) || routine.yields || routine.definition.role || isDecorated(routine))
      return undefined;
    const results = exprsIn(routine.definition.body).flatMap((part) =>
      part.kind === "exit" && part.how === "return" ? [part.value] : [],
    );
    return this.#ofAll(routine, results);
  }

  /** A value that is made from itself, as by `count += 1`, adds no other kind. */
  #ofAll(holder: object, values: readonly (Expr | undefined)[]): string | undefined {
    if (this.#open.has(holder)) return NONE;
    if (this.#open.size >= MOST_DEPTH || values.length > MOST_VALUES) return undefined;
    this.#open.add(holder);
    const kind = commonKind(values.map((value) => value && this.of(value)));
    this.#open.delete(holder);
    return kind;
  }
}

/** Whether a test or a `try` may keep this value from the send. */
function mayBeChecked(data: Step, makers: readonly Step[]): boolean {
  if (expectsFailure(data, "TypeError")) return true;
  if (makers[0] === data) return false;
  const chain = new Set([data]);
  for (const each of chain) for (const source of makers.includes(each) ? [] : each.sources) chain.add(source);
  // A helper may take several kinds of data, and choose by any of its parameters.
  const isChosen = ({ cell, visit, expr: read }: Step): boolean =>
    cell?.isParameter === true &&
    (data.catches.length > 0 ||
      exprsIn(visit.routine.definition.body).some(
        (each) =>
          (each.kind === "branch" || each.kind === "loop") &&
          each.start < read.start &&
          (read.end <= each.end || exprsIn(each).some(({ kind }) => kind === "exit")),
      ));
  if ([...chain].some(isChosen)) return true;
  const reads = (step: Step): boolean =>
    step.expr.kind === "name" ? makersOf(step).some((maker) => makers.includes(maker)) : step.parts.some(reads);
  for (let condition = data.conditions; condition; condition = condition.outer) if (reads(condition.test)) return true;
  return false;
}

/** The data of a call of dora's own `send_output`. */
function dataOf(send: Expr, state: State): Expr | undefined {
  if (send.kind !== "call" || !state.seen.sends.has(send) || send.args.some(({ isSpread }) => isSpread))
    return undefined;
  const { callee, args } = send;
  const isDoras =
    callee.kind === "member"
      ? callee.name === "send_output" && isOnly(callee.of, state, "node", "events")
      : state.source.isOperator && isOnly(callee, state, "send");
  const data = args.find(({ key }, index) => (key ? key.kind === "text" && key.value === "data" : index === 1));
  return isDoras ? data?.value : undefined;
}

const argumentsByParameter = memoize(({ seen }: State) =>
  groupBy(
    [...seen.parametersOf].flatMap(([given, cells]) => Array.from(cells, (cell) => ({ given, cell }))),
    ({ cell }) => cell,
  ),
);

/** Whether any value that may get here is refused. */
function mayBeRefused(data: Expr, state: State): boolean {
  const origins = new Set([data]);
  for (const expr of origins) {
    const cell = state.cells.get(expr);
    for (const writer of cell?.writers?.keys() ?? []) if (writer.kind === "assign") origins.add(writer.value);
    for (const { given } of (cell?.isParameter && argumentsByParameter(state).get(cell)) || []) origins.add(given);
    for (const part of /^(branch|logic|block)$/.test(expr.kind) ? partsOf(expr) : []) origins.add(part);
  }
  return [...origins].some((expr) => new Kinds(state).of(expr));
}

function refusedData(send: Step, state: State): ApiUse[] {
  const given = dataOf(send.expr, state);
  const data = send.parts.find(({ expr }) => expr === given);
  const makers = data ? makersOf(data) : [];
  const kinds = makers.map(({ expr }) => new Kinds(state).of(expr));
  const [maker] = makers;
  const word = commonKind(kinds) ?? kinds[0];
  if (!data || !maker || !word || kinds.includes(undefined) || mayBeChecked(data, makers)) return [];
  return [{ kind: "data", word, at: spanOf(maker.visit === data.visit ? data : maker) }];
}

export const sentData: ApiCheck = {
  suspects(expr, state) {
    const data = dataOf(expr, state);
    return data !== undefined && mayBeRefused(data, state);
  },
  confirm: refusedData,
};
