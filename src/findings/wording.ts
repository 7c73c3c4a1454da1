import { isBlank, isNull, scalarType, type Tree } from "../source/tree";

const LONGEST_QUOTE = 200;

/** A name or value from the user's file, as a message shows it. */
export function quoted(text: string): string {
  if (text === "") return "an empty string";
  return `\`${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}\``;
}

export function series(parts: readonly string[], conjunction = "and"): string {
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} ${conjunction} ${parts.at(-1)}`;
}

/** The first few of any number of names. */
export function names(texts: Iterable<string>, conjunction = "and", most = 16): string {
  const shown: string[] = [];
  for (const text of texts) {
    if (shown.length === most) return `${shown.join(", ")} and more`;
    shown.push(quoted(text));
  }
  return shown.length === 0 ? "none" : series(shown, conjunction);
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** What was found where something else belongs. */
export function describe(tree: Tree | undefined): string {
  if (!tree) return "missing";
  if (tree.kind !== "scalar") return tree.kind === "list" ? "a list" : "a mapping";
  if (isNull(tree)) return isBlank(tree) ? "blank" : "null";
  const type = scalarType(tree);
  if (type === "string") return tree.text === "" ? quoted("") : `the text ${quoted(tree.text)}`;
  return `the ${type === "boolean" ? "boolean" : "number"} ${quoted(tree.text)}`;
}
