import { type SourceFile, Unreadable } from "./file";
import type { Tree } from "./tree";

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const REFUSED = /[\x00-\x08\x0B\x0C\x0E-\x1F\x7F-\x9F\u2028\u2029\uFFFE\uFFFF]|[\uD800-\uDFFF]/u;
/** Far quicker, but it also finds a whole surrogate pair. */
const MAYBE_REFUSED = /[^\t\n\r -~\xA0-\u2027\u202A-\uD7FF\uE000-\uFFFD]/;
const OLD_LINE_BREAKS = "\x85\u2028\u2029";

/**
 * dora's YAML 1.1 scanner refuses control characters even in a comment, and ends a comment at three characters that
 * YAML 1.2 takes for text. Past one of those, dora would launch wiring that we, and most editors, show as a comment.
 */
export function refusedCharacter(file: SourceFile): Unreadable | undefined {
  const found = MAYBE_REFUSED.test(file.text) && REFUSED.exec(file.text);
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

const TAB_HINT = "Indent with spaces: YAML takes no tab as indentation.";

/** The values in which a line may start with a tab, in the order of the text. A plain value includes the blank lines after it. */
function valuesThatAllowTabs(root: Tree): { start: number; end: number; indent: number }[] {
  const { text } = root.file;
  const blanks = /\s*/y;
  const values = [];
  const waiting = [{ tree: root, indent: 0 }];
  for (const { tree, indent } of waiting) {
    if (tree.kind !== "scalar" && !tree.flow) {
      const children = tree.kind === "list" ? tree.items : tree.entries.map((entry) => entry.value);
      // An alias is not at the place of its content.
      if (text[tree.start] !== "*")
        for (const child of children) waiting.push({ tree: child, indent: root.file.columnOf(tree.start) });
      continue;
    }
    const isOpenEnded =
      tree.kind === "scalar" && tree.start < tree.end && (tree.style === "plain" || tree.style === "block");
    blanks.lastIndex = tree.end;
    if (isOpenEnded) blanks.test(text);
    values.push({ start: tree.start, end: blanks.lastIndex, indent: isOpenEnded ? indent : 0 });
  }
  return values.sort((a, b) => a.start - b.start);
}

/** YAML 1.2 lets a tab lead a blank line or a comment, or follow a dash. dora's scanner does not. */
export function refusedTab(root: Tree): Unreadable | undefined {
  const { file } = root;
  if (!file.text.includes("\t")) return undefined;
  const values = valuesThatAllowTabs(root);
  let next = 0;
  for (const { index, 0: lead } of file.text.matchAll(/^[ -]*\t/gm)) {
    const tab = index + lead.length - 1;
    while ((values[next]?.end ?? Infinity) <= tab) next++;
    const value = values[next];
    if (value && value.start <= tab && lead.length > value.indent) continue;
    return new Unreadable(
      file.span(tab, tab + 1),
      "dora refuses a tab at the start of a line, even a blank one",
      TAB_HINT,
    );
  }
  return undefined;
}

function likelyRemedy(line: string, nearby: string, reason: string): string {
  if (/^ *\t/.test(line) || reason.includes("tab char")) return TAB_HINT;
  if (/[\u00A0\u3000]/.test(nearby))
    return "Replace the no-break or wide space, on this line or the one above, with an ordinary one.";
  if (/^(<{7}|={7}|>{7})/.test(line)) return "Resolve the merge conflict.";
  if (line.startsWith("```") || nearby.startsWith("```")) return "Remove the Markdown fence around the YAML.";
  if (reason.includes("quoted")) return "Close the quote that was opened on or above this line.";
  if (reason.includes("escape")) return "Use single quotes for text with a backslash in it.";
  if (reason.includes("flow")) return "Close each `[` and `{` on or above this line, with commas between the entries.";
  return "Line this entry up with its siblings, put `: ` after each key, and quote a value that holds `: `.";
}

/** As opposed to valid YAML that dora refuses, or that is past a limit. */
export class YamlSyntaxError extends Unreadable {}

export function explainSyntaxError(file: SourceFile, offset: number, reason: string): Unreadable {
  const line = file.lineOf(offset);
  const start = Math.min(offset, file.lineEnd(line));
  const at = file.span(start, Math.min(start + 1, file.lineEnd(line)));
  const hint = likelyRemedy(file.lineText(line), file.lineText(Math.max(1, line - 1)) + file.lineText(line), reason);
  return new YamlSyntaxError(at, `not valid YAML: ${reason}`, hint);
}
