import { digestOf } from "../../../host/digest";
import type { SourceFile, Span } from "../../../source/file";
import type { Files } from "../../../source/files";
import { memoize } from "../../../source/memo";

export interface SyntaxFault {
  readonly at: Span;
  readonly message: string;
  /** A Python outside the ranges parses the file. */
  readonly isVersionOnly: boolean;
}

/** Why no Python in these ranges parses a file. It loads the parser only when the cache lacks the answer. */
export const syntaxFaultOf = memoize(
  (file: SourceFile, ranges: readonly string[], files: Files): SyntaxFault | undefined => {
    if (file.text.trim() === "") return undefined;
    const failure = files.stored(["python syntax", JSON.stringify(ranges), digestOf(file)], () => {
      const { syntaxFailureIn } = require("./syntax-errors") as typeof import("./syntax-errors");
      return syntaxFailureIn(file.text, ranges) ?? null;
    });
    if (!failure) return undefined;
    const { start, end, message, isVersionOnly } = failure;
    return { at: file.span(file.offsetAt(...start), file.offsetAt(...end)), message, isVersionOnly };
  },
  (file, ranges, _files) => [file, JSON.stringify(ranges)],
);
