// Data that `send_output` surely refuses.
import type { State } from "../../analysis/state";
import type { ApiUse } from "../../python/start/facts";
import type { Step } from "../../walk/step";
import { argumentsOf, calleeOf, isBytes, isOnly, makersOf, methodOf, spanOf, writtenAs } from "./steps";

type Table = readonly (readonly [RegExp, string])[];

const FUNCTIONS: Table = [
  [/^(str|repr|json\.dumps)$/, "a `str`"],
  [/^(int|float|len|round|time\.(time|monotonic|perf_counter)(_ns)?)$/, "a number"],
  [/^(list|sorted)$/, "a list"],
  [/^dict$/, "a dict"],
  [/^bytearray$/, "a `bytearray`"],
  [/^memoryview$/, "a `memoryview`"],
  [
    /^numpy\.((as)?array|ascontiguousarray|zeros|ones|empty|full|arange|linspace|frombuffer|concatenate|[hv]?stack|random\.rand\w*)$/,
    "a numpy array",
  ],
  [/^pyarrow\.scalar$/, "an Arrow scalar"],
  [/^pyarrow\.(table|Table\.from_\w+)$/, "an Arrow table"],
  [/^pyarrow\.chunked_array$/, "a chunked array"],
  [/^pyarrow\.py_buffer$/, "an Arrow buffer"],
];
const METHODS: Table = [
  [/^(to_numpy|ravel|astype)$/, "a numpy array"],
  [/^(tolist|to_pylist)$/, "a list"],
];
/** Signs that a function looks at what it was given before it sends that. */
const TESTS_TYPE = /\b(isinstance|hasattr|type)\(|\bmatch\b|\bis (not )?None\b/;

const rowFor = (name: string | undefined, table: Table) => table.find(([pattern]) => pattern.test(name ?? ""))?.[1];

/** What a value is, if dora refuses it. */
function refusedKindOf(made: Step, state: State): string | undefined {
  const { expr } = made;
  switch (expr.kind) {
    case "constant":
      return expr.value === null ? "`None`" : typeof expr.value === "number" ? "a number" : "a `bool`";
    case "text":
    case "join":
      return /^[rfu]{0,2}["']/i.test(writtenAs(made)) && !isBytes(made) && !/\.encode\b/.test(writtenAs(made))
        ? "a `str`"
        : undefined;
    case "collection":
      return expr.form === "table" ? "a dict" : writtenAs(made).startsWith("[") ? "a list" : "a tuple or a set";
    case "call":
      return state.seen.callees.has(expr)
        ? undefined
        : (rowFor(calleeOf(made, state), FUNCTIONS) ?? rowFor(methodOf(made), METHODS));
    default:
      return undefined;
  }
}

/** Whether a test or a `try` may keep this value from the send. */
function mayBeChecked(data: Step, makers: readonly Step[]): boolean {
  if (makers[0] === data) return false;
  const { file, definition } = data.visit.routine;
  const isFromOutside = makers.some(({ visit }) => visit !== data.visit);
  if (isFromOutside && (data.catches.length > 0 || TESTS_TYPE.test(file.text.slice(definition.start, data.expr.start))))
    return true;
  const reads = (step: Step): boolean =>
    step.expr.kind === "name" ? makersOf(step).some((maker) => makers.includes(maker)) : step.parts.some(reads);
  for (let condition = data.conditions; condition; condition = condition.outer) if (reads(condition.test)) return true;
  return false;
}

export function refusedData(send: Step, state: State): ApiUse | undefined {
  const [head] = send.parts;
  if (!head || !state.seen.sends.has(send.expr)) return undefined;
  const isDoras = methodOf(send)
    ? methodOf(send) === "send_output" && isOnly(head.expr, state, "node", "events")
    : state.source.isOperator && isOnly(head.expr, state, "send");
  const given = isDoras ? argumentsOf(send) : undefined;
  const data = given?.named.get("data") ?? given?.positional[1];
  const makers = data ? makersOf(data) : [];
  const kinds = makers.map((maker) => refusedKindOf(maker, state));
  const [maker] = makers;
  if (!data || !maker || !kinds[0] || kinds.includes(undefined) || mayBeChecked(data, makers)) return undefined;
  return { kind: "data", word: kinds[0], at: spanOf(maker.visit === data.visit ? data : maker) };
}
