import { asCertain, examplePair, type Remedy } from "../../../findings/rule";
import { quoted, series } from "../../../findings/wording";
import { type Field, setFields, setValue } from "../../../source/restyle";
import { field, numberOf } from "../../../source/tree";
import { type Edge, type Flow, isClock } from "../../model";
import { clockInput, clockStyleOf } from "../../remedies/wiring";
import { type DataflowRule, onPort } from "../../rule";
import { clock, LOCKSTEP } from "../../rule-examples";

const spell = (fields: readonly Field[]): string => series(fields.map(([key, value]) => quoted(`${key}: ${value}`)));

function queueRemedy({ input }: Edge, lacking: Field[], flow: Flow): Remedy[] {
  const { value, source, part } = input;
  const title = `give this input ${spell(lacking)}`;
  if (value.kind === "mapping") return [{ title, edits: setFields(value, lacking) }];
  const inputs = field(part.tree, "inputs");
  return source && inputs?.kind === "mapping"
    ? [{ title, edits: setValue(inputs, input, clockInput(source.text, flow)) }]
    : [];
}

export const clockDropped: DataflowRule = {
  code: "CLOCK_DROPPED",
  severity: "error",
  needs: "a bridge",
  summary: "A clock input can lose messages",
  why: "By default dora drops the oldest message of a full queue. One lost turn or `done` stalls the simulation for ever.",
  remedy: "Write the input in its long form, with a positive `queue_size` and `queue_policy: backpressure`.",
  examples: examplePair(LOCKSTEP, clock("turn-barrier/turn"), "turn-barrier/turn"),
  *check(flow) {
    for (const edge of flow.edges.filter(isClock)) {
      const { queueSize, queuePolicy } = edge;
      if (!flow.dora.has("queuePolicy")) {
        yield {
          ...onPort(edge),
          detail: `${flow.dora.name} ignores \`queue_policy\`, so it may drop a turn on the clock input ${quoted(edge.port)}`,
          hint: `Run a lockstep graph with dora 1.0.0-rc.1 or later. ${flow.dora.provenance(flow.setting.commands)}`,
        };
        continue;
      }
      const lacking: Field[] = [];
      if (!((numberOf(queueSize) ?? 0) > 0)) lacking.push(["queue_size", clockStyleOf(flow).size]);
      if (queuePolicy?.kind !== "scalar" || queuePolicy.text !== "backpressure")
        lacking.push(["queue_policy", "backpressure"]);
      if (lacking.length === 0) continue;
      const what = lacking.map(([key]) =>
        key === "queue_size" ? "a positive `queue_size`" : "`queue_policy: backpressure`",
      );
      yield {
        ...onPort(edge),
        detail: `the clock input ${quoted(edge.port)} lacks ${series(what)}, so dora may drop a turn`,
        hint: `Write the input as a mapping with \`source\`, and give it ${spell(lacking)}.`,
        remedies: () => queueRemedy(edge, lacking, flow).map(asCertain),
      };
    }
  },
};
