// One word inside a longer value, such as a folder in a `build` line.

import { respelling } from "../../findings/respelling";
import type { Evidence, Remedy } from "../../findings/rule";
import { quoted } from "../../findings/wording";
import { replace } from "../../source/edits";
import type { Span } from "../../source/file";
import type { Scalar } from "../../source/tree";

export interface Word {
  readonly text: string;
  readonly owner: Scalar;
  /** None where escapes or repeats hide its place. */
  readonly span: Span | undefined;
}

/** `line` is the line of the value that holds the word. */
export function wordIn(owner: Scalar, text: string, line = owner.text): Word {
  const written = owner.file.text.slice(owner.start, owner.end);
  const lineAt = written.indexOf(line.trim());
  const [from, within] = lineAt < 0 ? [0, written] : [lineAt, line.trim()];
  const found: number[] = [];
  const indexFrom = (offset: number): number => (text ? within.indexOf(text, offset) : -1);
  for (let at = indexFrom(0); at >= 0 && found.length < 2; at = indexFrom(at + text.length)) {
    const isWhole = /^[\s"'=]?$/.test(within.charAt(at - 1)) && /^[\s"'[@=]?$/.test(within.charAt(at + text.length));
    if (isWhole) found.push(owner.start + from + at);
  }
  const [start, other] = found;
  const span = start === undefined || other !== undefined ? undefined : owner.file.span(start, start + text.length);
  return { text, owner, span };
}

export function wholeValue(owner: Scalar): Word {
  return { text: owner.text, owner, span: owner };
}

export function placeOf({ span, owner }: Word): Span {
  return span ?? owner;
}

/** None where the new text would need quotes inside the value. */
export function changeWord({ text, owner, span }: Word, meant: string, evidence?: Evidence): Remedy[] {
  if (span === owner) return [respelling(owner, meant, evidence)];
  const title = `change ${quoted(text)} to ${quoted(meant)}`;
  return span && /^[\p{L}\p{N}_./][\p{L}\p{N}_./+@-]*$/u.test(meant)
    ? [{ title, edits: [replace(span, meant)], evidence }]
    : [];
}
