import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Range,
  type WorkspaceEdit,
} from "vscode-languageserver-protocol";
import { type Inspection, sourcesOf } from "../api/inspection";
import { editIn } from "../findings/finding";
import { repair } from "../findings/repair";
import { groupBy } from "../graph/digraph";
import type { Edit } from "../source/edits";
import { type SourceFile, Unreadable } from "../source/file";
import type { Shown } from "./diagnostics";
import { Refusal } from "./workspace-edit";

const FIX_ALL = `${CodeActionKind.SourceFixAll}.graphvet`;

export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, FIX_ALL];

type ToEditor = (edits: readonly Edit[]) => WorkspaceEdit | Refusal;

const sharesLine = (a: Range, b: Range): boolean => a.start.line <= b.end.line && b.start.line <= a.end.line;

/** Findings that share an edit give one action. A suggestion is not preferred, so no editor applies it by itself. */
function quickFixes(touched: readonly Shown[], toEditor: ToEditor): CodeAction[] {
  const offers = touched.flatMap((shown) => {
    const { fix, suggestions = [] } = shown.finding;
    return (fix ? [fix] : suggestions).map((offer) => ({ ...shown, offer }));
  });
  return [...groupBy(offers, ({ inspection }) => inspection)].flatMap(([{ examined, proof }, ofGraph]) => {
    const sources = sourcesOf(examined.faults, proof);
    return [...groupBy(ofGraph, ({ offer }) => offer)].flatMap(([offer, shown]) => {
      const edits = offer.edits.map((edit) => editIn(sources.get(edit.file) as SourceFile, edit));
      const edit = toEditor(edits);
      if (edit instanceof Refusal) return [];
      const diagnostics = shown.map(({ diagnostic }) => diagnostic);
      const isPreferred = shown.some(({ finding }) => finding.fix === offer);
      return [{ title: offer.title, kind: CodeActionKind.QuickFix, isPreferred, diagnostics, edit }];
    });
  });
}

/** One edit, from the first line that differs to the last. */
function editInto(file: SourceFile, after: SourceFile): Edit {
  const [old = [], changed = []] = [file, after].map(({ text }) => text.split(/(?<=\n)/));
  const shortest = Math.min(old.length, changed.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === changed[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === changed.at(-1 - tail)) tail++;
  const [start, end] = [old.slice(0, head).join("").length, old.slice(0, old.length - tail).join("").length];
  return { file, start, end, text: changed.slice(head, changed.length - tail).join("") };
}

/** The same change as `--format patch`: proven fixes until none is left, and no suggestion. */
function fixAll({ examined, proof, file, project }: Inspection, toEditor: ToEditor): CodeAction[] {
  const edits: Edit[] = [];
  for (const [path, after] of repair(examined, proof)) {
    const before = path === file.path ? file : project.files.read(path);
    if (before instanceof Unreadable) return [];
    edits.push(editInto(before, after));
  }
  const edit = toEditor(edits);
  if (edits.length === 0 || edit instanceof Refusal) return [];
  return [{ title: "Apply all of graphvet's proven fixes", kind: FIX_ALL, edit }];
}

export function codeActions(
  inspection: Inspection | undefined,
  shown: readonly Shown[],
  { range, context }: CodeActionParams,
  toEditor: ToEditor,
): CodeAction[] {
  const isAsked = (kind: string) => context?.only?.some((asked) => `${kind}.`.startsWith(`${asked}.`));
  const touched = shown.filter(({ diagnostic }) => sharesLine(diagnostic.range, range));
  // Editors ask at each move of the cursor, and a repair checks the graph several times.
  const isAtOneOfSeveralFixes =
    touched.some(({ finding }) => finding.fix) && new Set(shown.flatMap(({ finding }) => finding.fix ?? [])).size > 1;
  return [
    ...((isAsked(CodeActionKind.QuickFix) ?? true) ? quickFixes(touched, toEditor) : []),
    ...(inspection && (isAsked(FIX_ALL) ?? isAtOneOfSeveralFixes) ? fixAll(inspection, toEditor) : []),
  ];
}
