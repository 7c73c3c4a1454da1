// What one send puts on which output.
import { has } from "../../analysis/values";
import type { MetadataKey, Precondition, Send } from "../../messages/facts";
import { literalsOf, type Shapes, textIn } from "../../messages/shapes";
import { GAP } from "../../names";
import { lastName } from "../../syntax";
import { originsOf, type Step } from "../../walk/step";
import { spanOf } from "../steps";
import type { ShapeReader } from "./shape-reader";

type Target = Pick<Send, "output" | "echoes">;

export const UNKNOWN_SEND = { payloads: undefined, keys: undefined, forwardsMetadata: false, after: [] } as const;

/** The names of the output in this call of a helper, or else in all calls. */
function targetsOf(step: Step, values: ShapeReader, given: Shapes, nameStep: Step | undefined): Target[] {
  const { state } = values.walker;
  const names = given?.map((shape) => textIn([shape]));
  if (names?.every((name) => name !== undefined)) return names.map((output) => ({ output, echoes: false }));
  const origins = nameStep ? originsOf(nameStep).flatMap(({ expr }) => state.valuesOf(expr)) : [];
  const isNarrower = origins.length > 0 && origins.every(({ kind }) => kind === "text" || kind === "id");
  const all = isNarrower ? origins : (state.seen.sends.get(step.expr) ?? []);
  // An id that was kept may be that of an earlier input.
  const isPresentId =
    isNarrower &&
    nameStep &&
    originsOf(nameStep).every(({ expr }) => expr.kind === "index" || expr.kind === "call" || expr.kind === "member");
  return all.map((value) => ({
    output: value.kind === "text" ? value.text : GAP,
    echoes: value.kind === "id" && !!isPresentId && !!values.whole,
  }));
}

function metadataOf(shapes: Shapes, step: Step, values: ShapeReader): Pick<Send, "keys" | "forwardsMetadata">[] {
  return (shapes ?? [undefined]).map((shape) => {
    if (shape?.kind === "scalar" && shape.type === "null") return { keys: [], forwardsMetadata: false };
    const contents = shape?.kind === "table" ? values.contentsOf(shape, step) : undefined;
    const keys =
      contents && Array.from(contents.entries, ([name, given]): MetadataKey => ({ name, values: literalsOf(given) }));
    return { keys, forwardsMetadata: contents?.forwards === true };
  });
}

export function sendsAt(step: Step, values: ShapeReader, after: Precondition): Send[] {
  const { state, library } = values.walker;
  const { expr, parts } = step;
  if (expr.kind !== "call" || !parts[0]) return [];
  const callees = state.valuesOf(parts[0].expr);
  const isAlias = expr.callee.kind !== "member" && callees.every(({ kind }) => kind === "send");
  // A library's own `send_output` may add to the message. Called through its class, a method has other positions.
  const isPlain = isAlias || has(callees, "node");
  const operation = values.operation(step, isAlias ? "send_output" : lastName(expr.callee), undefined);
  const sent = isPlain ? library.sent(operation) : undefined;
  const isByPosition = sent && expr.args[0] && !expr.args[0].key && !expr.args[0].isSpread;
  const targets = targetsOf(
    step,
    values,
    sent && operation.argument(0, "output_id"),
    isByPosition ? parts[1] : undefined,
  );
  const arrays = sent?.data?.map((shape) =>
    shape.kind === "array" ? shape.payload : shape.kind === "input" && shape.part === "array" ? "input" : undefined,
  );
  const payloads = arrays?.length && arrays.every((each) => each !== undefined) ? arrays : undefined;
  const options = metadataOf(sent?.metadata?.length ? sent.metadata : undefined, step, values);
  return targets.flatMap((target) =>
    options.map((metadata) => ({ ...target, ...metadata, at: spanOf(step), payloads, after })),
  );
}
