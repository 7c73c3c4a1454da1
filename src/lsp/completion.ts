import { type CompletionItem, CompletionItemKind } from "vscode-languageserver-protocol";
import { SourceFile, Unreadable } from "../source/file";
import type { Checker } from "./checker";
import { elementAt } from "./element";
import { type FlowFile, readAsFlow, wrapperOf } from "./flows";
import { allowedAt, offersFor } from "./offers";
import type { Places } from "./places";

/** Stands in for the word at the cursor, so that a half-typed line parses and shows what the word is to be. */
const MARKER = "graphvet-cursor";
const KEY_ENDING = ": a/b";
const ENDINGS = ["", KEY_ENDING, "]", "}", ": a/b}", '"', "'"];
const WORD = /[\w./-]/;
const KINDS = new Map([
  ["id", CompletionItemKind.Class],
  ["port", CompletionItemKind.Field],
  ["output", CompletionItemKind.Field],
  ["source", CompletionItemKind.Reference],
  ["env", CompletionItemKind.Variable],
]);

/** Reads the open file with another text. Nothing for a file that is no dataflow and no module. */
function readerFor(checker: Checker): { file: SourceFile; read(text: string): FlowFile | undefined } | undefined {
  const { inspection, kind } = checker.verdict();
  const { path, realPath, content } = checker.file;
  const file = new SourceFile(inspection ? path : realPath, path, content);
  if (inspection ? inspection.dialect !== "dataflow" : kind !== "module") return undefined;
  const graph = inspection ? file : wrapperOf(realPath);
  const read = (text: string): FlowFile | undefined => {
    const flow = readAsFlow(graph, checker.workspace, new Map([[file.path, file.withText(text)]]));
    return flow instanceof Unreadable ? undefined : { flow, path: file.path };
  };
  return { file, read };
}

/** After a typed space, keys are offered only behind a dash: any other space is mostly indentation. */
export function complete(checker: Checker, offset: number, places: Places, isAfterSpace: boolean): CompletionItem[] {
  const reader = readerFor(checker);
  if (!reader) return [];
  const { text } = reader.file;
  let [start, end] = [offset, offset];
  while (WORD.test(text.charAt(start - 1))) start--;
  while (WORD.test(text.charAt(end))) end++;
  // A list's dash is no part of the word after it.
  if (text[start] === "-" && start < offset) start++;
  const gap = text[start - 1] === ":" || text[start - 1] === "-" ? " " : "";
  const inMarker = start + gap.length + 1;
  const isAfterDash = `${text.slice(0, start)}${gap}`.endsWith("- ");
  // As a bare word, the start of a node would be read as a badly indented item of the list above it.
  for (const ending of new Set(isAfterDash ? [KEY_ENDING, ...ENDINGS] : ENDINGS)) {
    const marked = reader.read(text.slice(0, start) + gap + MARKER + ending + text.slice(end));
    if (!marked) continue;
    const element = elementAt(marked, inMarker);
    const offers = element ? offersFor(element, marked.flow) : allowedAt(marked, inMarker);
    if (!element && offers.length === 0) continue;
    const isNewKey = ending.startsWith(":");
    if (isNewKey && isAfterSpace && !isAfterDash) return [];
    const { range } = places.ofSpan(reader.file.span(start, end));
    return offers.map(([label, detail], index) => ({
      label,
      // Without this, an editor sorts the offers that match equally well by their names.
      sortText: String(index).padStart(String(offers.length).length, "0"),
      detail,
      kind: KINDS.get(element?.kind ?? "") ?? CompletionItemKind.Keyword,
      textEdit: { range, newText: gap + label + (isNewKey ? ": " : "") },
    }));
  }
  return [];
}
