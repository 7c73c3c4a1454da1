import { bisect } from "./bisect";
import type { SourceFile, Span } from "./file";
import type { Mapping } from "./tree";

export interface Edit extends Span {
  readonly text: string;
  /** Orders insertions at one offset: text for a deeper collection goes first. */
  readonly indent?: number;
  /** The keys that this edit adds to a mapping. */
  readonly adds?: { readonly to: Mapping; readonly keys: readonly string[] };
}

export function replace({ file, start, end }: Span, text: string): Edit {
  return { file, start, end, text };
}

/** Two insertions at one offset clash too: neither says which goes first. */
function clash(a: Span, b: Span): boolean {
  return a.file === b.file && (a.start === b.start || (a.start < b.end && b.start < a.end));
}

function byPlace(a: Edit, b: Edit): number {
  if (a.file !== b.file) return a.file.path < b.file.path ? -1 : 1;
  return a.start - b.start || a.end - b.end || (b.indent ?? 0) - (a.indent ?? 0);
}

/** Sorted edits that any editor can apply in any order, or nothing when they contradict each other. */
export function normalize(edits: readonly Edit[]): Edit[] | undefined {
  const result: Edit[] = [];
  let previous: Edit | undefined;
  for (const edit of edits.toSorted(byPlace)) {
    // An aliased value is edited once for each of its uses.
    if (previous && byPlace(previous, edit) === 0 && previous.text === edit.text) continue;
    previous = edit;
    const last = result.at(-1);
    if (!last || !clash(last, edit)) result.push(edit);
    else if (last.start === last.end) result[result.length - 1] = replace(edit, last.text + edit.text);
    else return undefined;
  }
  return result;
}

interface Moved {
  readonly edit: Edit;
  readonly newStart: number;
}

/** Files after a set of sorted edits, and where the old offsets went. */
export class Revision {
  readonly files = new Map<string, SourceFile>();
  readonly #edits = new Map<string, Moved[]>();

  constructor(edits: readonly Edit[]) {
    for (const file of new Set(edits.map((edit) => edit.file))) {
      const moved: Moved[] = [];
      let [text, copied] = ["", 0];
      for (const edit of edits) {
        if (edit.file !== file) continue;
        text += file.text.slice(copied, edit.start);
        moved.push({ edit, newStart: text.length });
        text += edit.text;
        copied = edit.end;
      }
      this.files.set(file.path, file.withText(text + file.text.slice(copied)));
      this.#edits.set(file.path, moved);
    }
  }

  /** The same edit on the text as it was before, unless it touches text that this revision wrote. */
  before(later: Edit): Edit | undefined {
    const moved = this.#edits.get(later.file.path);
    if (!moved?.[0]) return later;
    let shift = 0;
    for (const { edit, newStart } of moved) {
      if (later.end <= newStart) break;
      if (later.start < newStart + edit.text.length) return undefined;
      shift = newStart + edit.text.length - edit.end;
    }
    return { ...later, file: moved[0].edit.file, start: later.start - shift, end: later.end - shift };
  }

  /** Where a span now starts. One that starts in replaced text moves to the start of the replacement. */
  startOf({ file, start }: Span): number {
    const before = this.#lastEdit(file, ({ edit }) => edit.start <= start);
    if (!before) return start;
    const { edit, newStart } = before;
    return start < edit.end ? newStart : newStart + edit.text.length + start - edit.end;
  }

  /** Where an offset of the new text was. One in text that an edit wrote moves to the start of that edit. */
  offsetBefore(file: SourceFile, offset: number): number {
    const before = this.#lastEdit(file, ({ newStart }) => newStart <= offset);
    if (!before) return offset;
    const past = offset - before.newStart - before.edit.text.length;
    return past < 0 ? before.edit.start : before.edit.end + past;
  }

  /** `isEarly` holds for the edits up to some point, and for none after it. */
  #lastEdit(file: SourceFile, isEarly: (moved: Moved) => boolean): Moved | undefined {
    const moved = this.#edits.get(file.path) ?? [];
    return moved[bisect(moved, isEarly) - 1];
  }
}
