import { type CompletionItem, CompletionItemKind } from "vscode-languageserver-protocol";
import { SourceFile, Unreadable } from "../source/file";
import type { Checker } from "./checker";
import { elementAt } from "./element";
import { type FlowFile, isModule, readAsFlow, wrapperOf } from "./flows";
import { allowedAt, offersFor } from "./offers";
import type { Places } from "./places";

/** Stands in for the word at the cursor, so that a half-typed line parses and shows what the word is to be. */
const MARKER = "graphvet-cursor";
const ENDINGS = ["", ": a/b", "]", "}", ": a/b}", '"', "'"];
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
  const { inspection } = checker.verdict();
  const { path, realPath, content } = checker.file;
  const file = new SourceFile(inspection ? path : realPath, path, content);
  if (inspection ? inspection.dialect !== "dataflow" : !isModule(file)) return undefined;
  const graph = inspection ? file : wrapperOf(realPath);
  const read = (text: string): FlowFile | undefined => {
    const flow = readAsFlow(graph, checker.workspace, new Map([[file.path, file.withText(text)]]));
    return flow instanceof Unreadable ? undefined : { flow, path: file.path };
  };
  return { file, read };
}

/** After a typed space, keys are not offered: that space is mostly indentation. */
export function complete(checker: Checker, offset: number, places: Places, valuesOnly: boolean): CompletionItem[] {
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
  for (const ending of ENDINGS) {
    const marked = reader.read(text.slice(0, start) + gap + MARKER + ending + text.slice(end));
    if (!marked) continue;
    const element = elementAt(marked, inMarker);
    const offers = element ? offersFor(element, marked.flow) : allowedAt(marked, inMarker);
    if (!element && offers.length === 0) continue;
    const isNewKey = ending.startsWith(":");
    if (isNewKey && valuesOnly) return [];
    const { range } = places.ofSpan(reader.file.span(start, end));
    return offers.map(([label, detail]) => ({
      label,
      detail,
      kind: KINDS.get(element?.kind ?? "") ?? CompletionItemKind.Keyword,
      textEdit: { range, newText: gap + label + (isNewKey ? ": " : "") },
    }));
  }
  return [];
}
