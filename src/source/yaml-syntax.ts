import { type SourceFile, Unreadable } from "./file";

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const REFUSED = /[\x00-\x08\x0B\x0C\x0E-\x1F\x7F-\x9F\u2028\u2029\uFFFE\uFFFF]/;
const OLD_LINE_BREAKS = "\x85\u2028\u2029";

/**
 * dora's YAML 1.1 scanner refuses control characters even in a comment, and ends a comment at three characters that
 * YAML 1.2 takes for text. Past one of those, dora would launch wiring that we, and most editors, show as a comment.
 */
export function refusedCharacter(file: SourceFile): Unreadable | undefined {
  const found = REFUSED.exec(file.text);
  if (!found) return undefined;
  const at = file.span(found.index, found.index + 1);
  const name = `U+${found[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
  return OLD_LINE_BREAKS.includes(found[0])
    ? new Unreadable(at, `${name} is a line break to dora but not to other YAML readers`, "Delete the character.")
    : new Unreadable(
        at,
        `YAML forbids the character ${name}`,
        "Delete the character, and save the file as UTF-8 text.",
      );
}

function likelyRemedy(line: string, reason: string): string {
  if (/^ *\t/.test(line) || reason.includes("tab char")) return "Indent with spaces: YAML takes no tab as indentation.";
  if (/^[ \t]*[\u00A0\u3000]/.test(line)) return "Indent with ordinary spaces: this line starts with a special space.";
  if (/^(<{7}|={7}|>{7})/.test(line)) return "Resolve the merge conflict.";
  if (line.startsWith("```")) return "Remove the Markdown fence around the YAML.";
  if (reason.includes("quoted")) return "Close the quote that was opened on or above this line.";
  if (reason.includes("escape")) return "Use single quotes for text with a backslash in it.";
  if (reason.includes("flow")) return "Close each `[` and `{` on or above this line, with commas between the entries.";
  return "Line this entry up with its siblings, put `: ` after each key, and quote a value that holds `: `.";
}

export function explainSyntaxError(file: SourceFile, offset: number, reason: string): Unreadable {
  const line = file.lineOf(offset);
  const start = Math.min(offset, file.lineEnd(line));
  const at = file.span(start, Math.min(start + 1, file.lineEnd(line)));
  return new Unreadable(at, `not valid YAML: ${reason}`, likelyRemedy(file.lineText(line), reason));
}
