// Which lines of a dataflow or a module file look as if they stand at the wrong level.
import type { SourceFile, Span } from "../../source/file";
import { enclosingLines, type Line, lineAt, linesAbove, linesBelow, opensBlock } from "../../source/outline";
import type { Shift } from "../../source/reindent";
import { field, type Tree } from "../../source/tree";
import { valuesIn } from "./env";
import { isFieldName, isInputOption } from "./fields";
import type { Notes } from "./notes";
import type { WrittenNode } from "./written-node";

export interface Reading {
  readonly tree: Tree;
  readonly nodes: readonly WrittenNode[];
  readonly notes: Notes;
}

export interface Problems {
  /** What dora refuses, and what it ignores. These count faults of any cause. */
  readonly errors: number;
  readonly warnings: number;
  /** By line number. */
  readonly suspects: ReadonlyMap<number, Line>;
}

const MOST_NOTES = 100;
const ENV_NAME = /^[A-Z][A-Z\d_]*$/;
/** The values of these fields look like a source. */
const FILE_FIELD = /^(path|python|shared-library|module)$/;
/** Other field names, such as `name` and `tag`, are ordinary names for a variable too. */
const FIELD_IN_ENV = /^(path|args|build|inputs|outputs)$|_/;
const USER_KEYS = /^(inputs|envs?|params|labels|(in|out)put_(types|framing|metadata))$/;

export const isField = ({ key }: Line): boolean => isFieldName(key ?? "");

const isOwnSource = (value: string, ids: ReadonlySet<string>): boolean =>
  ids.has(value.replace(/^["']/, "").split("/", 1)[0] ?? "");

const producersOf = (nodes: readonly WrittenNode[]): Set<string> =>
  new Set(nodes.map(({ id }) => id)).add("dora").add("_mod");

/** The mapping that a key of the user's own belongs in, going by its form. */
function homeOf(file: SourceFile, line: Line, producers: ReadonlySet<string>): RegExp | undefined {
  const [below] = opensBlock(line) ? linesBelow(file, line.number) : [];
  if (line.value.includes("/") && isOwnSource(line.value, producers)) return /^inputs$/;
  if (/^\{ *source:/.test(line.value) || below?.key === "source") return /^inputs$/;
  if (ENV_NAME.test(line.key ?? "")) return /^envs?$/;
  return line.value.startsWith("std/") ? /_types$/ : undefined;
}

/** The line that a note is about, if the note may be due to its indentation. */
function notedLine(at: Span | Tree, producers: ReadonlySet<string>): Line | undefined {
  const { file } = at;
  const line = lineAt(file, file.lineOf(at.start));
  if (!line) return undefined;
  const isCollection = "kind" in at && at.kind !== "scalar";
  if (at.start > line.start + line.column)
    return (isCollection && isField(line)) || isInputOption(line.key ?? "") ? line : undefined;
  // An item that is indented too far continues the text of the one above.
  if (line.isItem && !isCollection && at.end > line.end) return linesBelow(file, line.number).next().value;
  if (isCollection && at.start === line.start + line.indent) {
    const [above] = linesAbove(file, line.number);
    return above && isField(above) ? above : undefined;
  }
  if (line.isItem || isField(line)) return line;
  const home = homeOf(file, line, producers);
  const parent = home && enclosingLines(file, line.number).find(({ column }) => column < line.indent);
  return home && !home.test(parent?.key ?? "") ? line : undefined;
}

/** Cheap enough to ask of every valid file. */
export function mayBeMisindented({ nodes, notes }: Reading): boolean {
  if (notes.of("GRAPH_INVALID")[0] ?? notes.of("FIELD_IGNORED")[0]) return true;
  for (const { inputs, env } of nodes) {
    for (const { key } of inputs) if (isFieldName(key.text)) return true;
    for (const layer of env) for (const name of layer.keys()) if (isFieldName(name)) return true;
  }
  return false;
}

export function problemsOf({ tree: { file }, nodes, notes }: Reading): Problems {
  const producers = producersOf(nodes);
  const [refused, ignored] = [notes.of("GRAPH_INVALID"), notes.of("FIELD_IGNORED")];
  // A note with a related place is about a repeated key.
  const lines = [...refused.slice(0, MOST_NOTES), ...ignored.slice(0, MOST_NOTES)].map(({ at, related, isInPlace }) =>
    related || isInPlace ? undefined : notedLine(at, producers),
  );
  const suspect = (key: Span): void => {
    const line = lineAt(file, file.lineOf(key.start));
    if (line && key.start === line.start + line.column) lines.push(line);
  };
  let [errors, warnings] = [refused.length, ignored.length];
  for (const { tree, parts, inputs, env } of nodes) {
    if (parts.every(({ program }) => !program) && !["hub", "ros2", "module"].some((kind) => field(tree, kind)))
      errors++;
    for (const { key, source } of inputs.filter((input) => isFieldName(input.key.text))) {
      const text = source?.text ?? "";
      const isSource = isOwnSource(text, producers) || (/^[\w.-]+\/\S+$/.test(text) && !FILE_FIELD.test(key.text));
      if (!isSource) errors++;
      if (!isSource || key.text === "source") suspect(key);
    }
    for (const { key, value } of valuesIn(env)) {
      if (!isFieldName(key.text)) continue;
      if (value.kind === "scalar" && value.text !== "" && (!FIELD_IN_ENV.test(key.text) || field(tree, key.text)))
        continue;
      warnings++;
      suspect(key);
    }
  }
  const suspects = lines.filter((line) => line !== undefined).sort((a, b) => a.number - b.number);
  return { errors, warnings, suspects: new Map(suspects.map((line) => [line.number, line])) };
}

/**
 * dora takes any key in `env` or `inputs`, so that a line may go there proves nothing: it must also look as if it
 * belongs. In a file that does not parse, it is enough that it is not a field.
 */
export function suitsParent({ first, parent, isUnderKey }: Shift, { tree, nodes }: Reading, parsed: boolean): boolean {
  if (first.isItem || !isUnderKey || !parent?.key || !USER_KEYS.test(parent.key)) return true;
  return homeOf(tree.file, first, producersOf(nodes))?.test(parent.key) || (!parsed && !isField(first));
}
