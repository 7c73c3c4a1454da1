// The one way from our edits to the editor's. It refuses an edit that might land on other text than it was made for.
import type { TextEdit, WorkspaceEdit } from "vscode-languageserver-protocol";
import { quoted } from "../findings/wording";
import { groupBy } from "../graph/digraph";
import type { Edit } from "../source/edits";
import { type SourceFile, Unreadable } from "../source/file";
import type { Places } from "./places";

/** Why an edit is not made, as a sentence for the user. */
export class Refusal {
  constructor(readonly reason: string) {}
}

function refusalFor(file: SourceFile, edits: readonly Edit[], places: Places): Refusal | undefined {
  const { open } = places.targetOf(file.path);
  const now = open ?? places.buffers.disk.read(file.path, { maxSize: Infinity });
  if (now instanceof Unreadable || now.content !== file.content) {
    return new Refusal(`${quoted(file.name)} has just changed. Try again.`);
  }
  // We cannot know whether the editor will count the mark as a column.
  if (!open && file.hasByteOrderMark && edits.some(({ start }) => file.lineOf(start) === 1)) {
    return new Refusal(`${quoted(file.name)} starts with a byte order mark. Open it, and try again.`);
  }
  return undefined;
}

/** With versions, if the client takes them, so that it drops an edit that the user's typing has overtaken. */
export function workspaceEdit(edits: readonly Edit[], places: Places, withVersions: boolean): WorkspaceEdit | Refusal {
  for (const [file, own] of groupBy(edits, (edit) => edit.file)) {
    const refusal = refusalFor(file, own, places);
    if (refusal) return refusal;
  }
  const textEdit = (edit: Edit): TextEdit => ({ range: places.ofSpan(edit).range, newText: edit.text });
  const documentChanges = Array.from(
    groupBy(edits, ({ file }) => file.path),
    ([path, own]) => {
      const { uri, open } = places.targetOf(path);
      return { textDocument: { uri, version: open?.version ?? null }, edits: own.map(textEdit) };
    },
  );
  if (withVersions) return { documentChanges };
  return { changes: Object.fromEntries(documentChanges.map((change) => [change.textDocument.uri, change.edits])) };
}
