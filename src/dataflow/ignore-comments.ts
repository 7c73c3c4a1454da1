// Reads the `# graphvet: ignore CODE, CODE` comments of a YAML file.
import { groupBy } from "../graph/digraph";
import { ifReadable, type SourceFile, type Span } from "../source/file";
import { memoize } from "../source/memo";
import { descendantsOf, entriesOf, type Tree } from "../source/tree";
import { parseYaml } from "../source/yaml";

export interface IgnoreComment {
  readonly at: Span;
  readonly codes: readonly (Span & { readonly text: string })[];
  /** The lines whose findings it is about. */
  readonly firstLine: number;
  readonly lastLine: number;
}

const OPENING = /(?<=^|[ \t])#[ \t]*graphvet:[ \t]*ignore(?![a-z])/gm;
/** Any word after a comma is a code. After a space it must look like one, so that a reason may follow. */
const NEXT_CODE = /[ \t]*,[ \t]*(\w+)|[ \t]+([A-Z]+_[A-Z_]+)\b/y;
const FIRST_CODE = /[ \t]+(\w+)/y;

interface Layout {
  /** 1 for each character inside a scalar, where `#` starts no comment. */
  readonly inScalar: Uint8Array;
  /** For the line of a key whose text goes on below it, the last line of that text. */
  readonly textEnds: Map<number, number>;
}

function layoutOf(root: Tree): Layout {
  const { file } = root;
  const layout: Layout = { inScalar: new Uint8Array(file.text.length), textEnds: new Map() };
  for (const tree of descendantsOf(root)) {
    if (tree.kind === "scalar") layout.inScalar.fill(1, tree.start, tree.end);
    for (const { key, value } of entriesOf(tree)) {
      const [line, end] = [file.lineOf(key.start), file.lineOf(value.end)];
      if (value.kind === "scalar" && end > line) layout.textEnds.set(line, end);
    }
  }
  return layout;
}

function codesFrom(file: SourceFile, offset: number): IgnoreComment["codes"] {
  const codes = [];
  for (let [form, end] = [FIRST_CODE, offset]; ; form = NEXT_CODE) {
    form.lastIndex = end;
    const found = form.exec(file.text);
    const text = found?.[1] ?? found?.[2];
    if (!text) return codes;
    end = form.lastIndex;
    codes.push({ ...file.span(end - text.length, end), text });
  }
}

export const ignoreCommentsIn = memoize((file: SourceFile): readonly IgnoreComment[] => {
  const openings = file.text.includes("graphvet:") ? [...file.text.matchAll(OPENING)] : [];
  const tree = openings.length > 0 ? ifReadable(parseYaml(file)) : undefined;
  if (!tree) return [];
  const { inScalar, textEnds } = layoutOf(tree);
  const byLine = groupBy(
    openings.filter(({ index }) => !inScalar[index]),
    ({ index }) => file.lineOf(index),
  );
  const targets = new Map<number, number>();
  // From the last line up, so that a comment above another one is about the same line as that.
  return [...byLine].reverse().flatMap(([line, found]) => {
    const isAlone = file.text.slice(file.lineStart(line), found[0].index).trim() === "";
    const firstLine = isAlone ? (targets.get(line + 1) ?? line + 1) : line;
    targets.set(line, firstLine);
    return found.map(({ index, 0: { length } }) => ({
      at: file.span(index, index + length),
      codes: codesFrom(file, index + length),
      firstLine,
      lastLine: textEnds.get(firstLine) ?? firstLine,
    }));
  });
});

const codesByLineIn = memoize((file: SourceFile) => {
  const codesByLine = new Map<number, Set<string>[]>();
  for (const [firstLine, group] of groupBy(ignoreCommentsIn(file), (comment) => comment.firstLine)) {
    const codes = new Set(group.flatMap((comment) => comment.codes.map(({ text }) => text)));
    for (let line = firstLine; line <= group[0].lastLine; line++)
      codesByLine.set(line, [...(codesByLine.get(line) ?? []), codes]);
  }
  return codesByLine;
});

/** Whether a comment names `code` for the line on which `at` starts. */
export function isIgnoredAt({ file, start }: Span, code: string): boolean {
  const codesByLine = codesByLineIn(file);
  return codesByLine.size > 0 && !!codesByLine.get(file.lineOf(start))?.some((codes) => codes.has(code));
}
