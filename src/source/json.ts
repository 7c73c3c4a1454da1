import { printParseErrorCode, visit } from "jsonc-parser";
import { type SourceFile, Unreadable } from "./file";
import { MAX_NESTING, MAX_VALUES, tooDeep, tooManyValues } from "./limits";
import { memoize } from "./memo";
import type { List, Mapping, Scalar, Tree } from "./tree";

function syntaxError(file: SourceFile, code: string, start: number, length: number): Unreadable {
  const at = file.span(start, Math.min(start + length, file.lineEnd(file.lineOf(start))));
  const symbol = code === "InvalidSymbol" ? ` \`${file.text.slice(start, start + Math.min(length, 40))}\`` : "";
  const reason = code.replace(/(?<=.)[A-Z]/g, " $&").toLowerCase() + symbol;
  let hint = "Use double quotes around keys and text, commas between entries, and close each bracket.";
  if (code === "InvalidCommentToken") hint = "Remove the comment: JSON has none.";
  else if (file.text.startsWith("```", start)) hint = "Remove the Markdown fence around the JSON.";
  else if (file.text.slice(0, start).trimEnd().endsWith(",") && "]}".includes(file.text[start] ?? " ")) {
    hint = "Remove the comma before this bracket.";
  }
  return new Unreadable(at.end < at.start ? file.span(start, start) : at, `not valid JSON: ${reason}`, hint);
}

function parse(file: SourceFile): Tree | Unreadable {
  if (!/\S/.test(file.text)) return new Unreadable(file.top, "the file is empty", "Write one JSON object in it.");
  const document: List = { kind: "list", file, start: 0, end: 0, flow: true, items: [] };
  const open: ((List | Mapping) & { end: number })[] = [];
  let key: Scalar | undefined;
  let values = 0;

  const scalar = (value: unknown, start: number, length: number): Scalar => {
    const [end, isText] = [start + length, typeof value === "string"];
    const text = typeof value === "string" ? value : file.text.slice(start, end);
    return { kind: "scalar", file, start, end, text, style: isText ? "double" : "plain", isText };
  };
  const add = (value: Tree): void => {
    const parent = open.at(-1) ?? document;
    if (parent.kind === "list") parent.items.push(value);
    else if (key) parent.entries.push({ key, value });
    values += parent.kind === "list" ? 1 : 2;
    if (values > MAX_VALUES) throw tooManyValues(file.top);
  };
  const begin = (tree: List | Mapping): void => {
    add(tree);
    if (open.push(tree) > MAX_NESTING) throw tooDeep(file.span(tree.start, tree.start + 1));
  };
  const end = (offset: number): void => {
    const tree = open.pop();
    if (tree) tree.end = offset + 1;
  };

  try {
    visit(
      file.text,
      {
        onObjectBegin: (start) => begin({ kind: "mapping", file, start, end: start, flow: true, entries: [] }),
        onArrayBegin: (start) => begin({ kind: "list", file, start, end: start, flow: true, items: [] }),
        onObjectEnd: end,
        onArrayEnd: end,
        onObjectProperty: (name, start, length) => {
          key = scalar(name, start, length);
        },
        onLiteralValue: (value: unknown, start, length) => add(scalar(value, start, length)),
        onError: (code, start, length) => {
          throw syntaxError(file, printParseErrorCode(code), start, length);
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
  return document.items[0] ?? document;
}

export const parseJson: (file: SourceFile) => Tree | Unreadable = memoize(parse);
