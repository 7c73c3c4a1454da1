// Values that a first draft writes in another shape. Each is rejected once, and read as the shape that was meant.
import type { Fault } from "../findings/rule";
import { certain } from "../findings/rule";
import { capitalize, describe, quoted } from "../findings/wording";
import { type Edit, replace } from "../source/edits";
import type { Span } from "../source/file";
import { type Entry, entryOf, numberOf, type Scalar, type Tree } from "../source/tree";
import { isString, placeOf } from "./fields";
import { PACKET_SCHEMA } from "./format";
import { isKeySynonym } from "./synonyms";

/** A rejection by the rule `code`. */
export interface Correction {
  readonly code: string;
  readonly target: string;
  readonly fault: Omit<Fault, "subject">;
}

export type Reshaped<T> = Correction & { readonly tree: T };

function withFix(at: Span, detail: string, title: string, edits: () => Edit[]): Correction["fault"] {
  return { at, detail, hint: `${capitalize(title)}.`, remedies: () => [certain(title, edits())] };
}

/** `{"a": {…}}` for `[{"label": "a", …}]`. */
export function objectAsList(nodes: Tree): Reshaped<Tree> | undefined {
  if (nodes.kind !== "mapping") return undefined;
  const { file, start, end, entries } = nodes;
  const items = entries.flatMap(({ key, value }) =>
    value.kind === "mapping" && value.entries[0] && !entryOf(value, "label")
      ? [{ ...value, entries: [{ key: { ...key, text: "label" }, value: key }, ...value.entries] }]
      : [],
  );
  if (items.length === 0 || items.length < entries.length) return undefined;
  const edits = (): Edit[] => [
    replace(placeOf(nodes), "["),
    replace(file.span(end - 1, end), "]"),
    ...entries.flatMap(({ key, value }) => [
      replace(file.span(key.start, key.start), '{"label": '),
      replace(file.span(key.end, value.start + 1), /\s/.test(file.text.charAt(value.start + 1)) ? "," : ", "),
    ]),
  ];
  const title = "write `nodes` as a list, with each key as the `label` of its node";
  const fault = withFix(placeOf(nodes), "`nodes` is an object, but must be a list", title, edits);
  return { tree: { kind: "list", file, start, end, flow: true, items }, code: "CR017", target: "nodes", fault };
}

/** `"continuation": "File a ticket."` for an object with that `next_action`, and the same for the barrier. */
export function textAsObject(name: "barrier" | "continuation", value: Tree): Reshaped<Tree> | undefined {
  if (!isString(value) || value.text.trim() === "") return undefined;
  const isSentence = /\s/.test(value.text.trim());
  const ofBarrier = isSentence ? (["description", "CR007"] as const) : (["group_label", "CR006"] as const);
  const [key, code] = name === "barrier" ? ofBarrier : ["next_action", "CR009"];
  const fields = { ...(name === "continuation" && { packet_schema: PACKET_SCHEMA }), [key]: value.text };
  const entries = Object.entries(fields).map(([field, text]) => ({
    key: { ...value, text: field },
    value: { ...value, text },
  }));
  const members = entries.map((entry) => `"${entry.key.text}": ${JSON.stringify(entry.value.text)}`);
  const fault = withFix(
    value,
    `${quoted(name)} is ${describe(value)}, but must be an object`,
    `write ${quoted(name)} as an object, with this text as its ${quoted(key)}`,
    () => [replace(value, `{${members.join(", ")}}`)],
  );
  const { file, start, end } = value;
  return { tree: { kind: "mapping", file, start, end, flow: true, entries }, code, target: `${name}.${key}`, fault };
}

/** `"label": 1` for `"label": "1"`, and the same where other nodes depend on it. */
export function numbersAsText(nodes: Tree[]): Reshaped<Tree[]> | undefined {
  const first = nodes.map((node) => entryOf(node, "label")?.value).find((label) => numberOf(label) !== undefined);
  if (!first) return undefined;
  const numbers: Scalar[] = [];
  const asText = (value: Tree): Tree => {
    if (value.kind !== "scalar" || numberOf(value) === undefined) return value;
    numbers.push(value);
    return { ...value, isText: true, style: "double" };
  };
  const corrected = ({ key, value }: Entry): Entry => {
    if (key.text === "label") return { key, value: asText(value) };
    const isDependencies = key.text === "depends_on" || isKeySynonym(key.text, "depends_on");
    if (!isDependencies || value.kind !== "list") return { key, value };
    return { key, value: { ...value, items: value.items.map(asText) } };
  };
  const tree = nodes.map((node) =>
    node.kind === "mapping" ? { ...node, entries: node.entries.map(corrected) } : node,
  );
  const fault = withFix(
    first,
    `a label must be a string, but this one is ${describe(first)}`,
    "put each number that is a label in quotes",
    () => numbers.map((number) => replace(number, `"${number.text}"`)),
  );
  return { tree, code: "CR017", target: "nodes", fault };
}
