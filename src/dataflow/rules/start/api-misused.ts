import { EVENT_KEYS, EVENT_TYPES, NODE_METHODS } from "../../../code/python/start/dora-api";
import type { ApiUse } from "../../../code/python/start/facts";
import { names, quoted } from "../../../findings/wording";
import { isBefore, releaseName } from "../../dora/releases";
import type { Flow } from "../../model";
import { type DataflowRule, lineOf } from "../../rule";
import { examplesIn, ORCHARD } from "../../rule-examples";
import { type CodeFault, didYouMean, faultsInCode } from "./code-faults";

type Wording = [problem: string, hint: string];

function ofMethod(method: string, { dora, setting }: Flow): Wording | undefined {
  const since = NODE_METHODS.get(method);
  // A checkout of dora may be ahead of its version number.
  if (since && (dora.isAtLeast(since) || dora.possible.some((each) => !isBefore(each, since)))) return undefined;
  if (method === "__enter__")
    return [
      "uses a `Node` in a `with` statement, which no dora supports",
      "Write `node = Node()`. A node needs no closing.",
    ];
  const problem = `asks \`Node\` for ${quoted(method)}, which ${dora.name} does not have`;
  if (since) return [problem, `It came with dora ${releaseName(since)}. ${dora.provenance(setting.commands)}`];
  const methods = [...NODE_METHODS].flatMap(([name, release]) => (dora.isAtLeast(release) ? [name] : []));
  return [
    problem,
    `${didYouMean(method, methods)}A node sends with \`send_output\`, and receives with \`next\` or a \`for\` loop.`,
  ];
}

function wordingOf({ kind, word }: ApiUse, flow: Flow): Wording | undefined {
  switch (kind) {
    case "data":
      return [
        `gives \`send_output\` ${word}, and dora takes only bytes or an Arrow array`,
        "Make an array of the data with `pyarrow.array`, as in `pa.array([1, 2])`.",
      ];
    case "event key":
      return [
        `reads the key ${quoted(word)} of an event, which no event has`,
        `${didYouMean(word, EVENT_KEYS)}An input has the keys \`type\`, \`id\`, \`value\` (its data) and \`metadata\`.`,
      ];
    case "event type":
      return [
        `compares an event's type with ${quoted(word)}, which is never true`,
        `${didYouMean(word, EVENT_TYPES)}The types are ${names(EVENT_TYPES)}.`,
      ];
    case "no status":
      return [
        `lets \`on_event\` end without a status${word === "on_event" ? "" : `, through ${quoted(word)}`}, and dora then stops the operator`,
        "Return `DoraStatus.CONTINUE` or `DoraStatus.STOP` on every path.",
      ];
    case "node method":
      return ofMethod(word, flow);
  }
}

function faultsOf(use: ApiUse, flow: Flow): CodeFault[] {
  const [problem, hint] = wordingOf(use, flow) ?? [];
  if (!problem || !hint) return [];
  const { kind, word, at } = use;
  const cause = kind === "data" ? undefined : [kind, word, at.file.path].join();
  return [{ problem: `${quoted(lineOf(at))} ${problem}`, cause, hint, related: [{ message: `this ${problem}`, at }] }];
}

export const apiMisused: DataflowRule = {
  code: "API_MISUSED",
  severity: "warning",
  summary: "A Python node or operator uses dora's API in a way that cannot work",
  why: "The node starts, and then raises an error or ignores its events when that line is reached.",
  remedy:
    "Send bytes or an Arrow array, use the keys, event types and methods that your dora has, and return a `DoraStatus` from `on_event`.",
  examples: examplesIn("orchard", ORCHARD, "nodes/scale.py", "nodes/scale_with_list.py"),
  check: (flow) =>
    faultsInCode(flow, "will not work as written", ({ startup }) =>
      (startup.facts?.apiUses ?? []).flatMap((use) => faultsOf(use, flow)),
    ),
};
