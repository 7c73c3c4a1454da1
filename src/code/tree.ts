// Runs a Lezer parser within limits, and gives its tree as plain objects.
import type { LRParser } from "@lezer/lr";
import type { SourceFile } from "../source/file";
import { memoize } from "../source/memo";
import type { Expr, Language, Place, Syntax } from "./syntax";
import { plainProblem } from "./tokens";

/** All that walks a tree recurses, so no deeper tree is let through. */
const MAX_DEPTH = 250;
/** Recovery from errors is many times slower than parsing. */
const MAX_RECOVERED_SIZE = 100_000;
const MAX_ERRORS = 20;

const isNamed = memoize((type: string) => /^[A-Z]/.test(type) && !type.endsWith("Op"));

export class Node implements Place {
  readonly children: Node[] = [];

  constructor(
    readonly type: string,
    readonly start: number,
    readonly end: number,
    /** The whole file. */
    readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** The children that are no keyword and no punctuation. */
  get named(): Node[] {
    return this.children.filter(({ type }) => isNamed(type));
  }

  child(type: string): Node | undefined {
    return this.children.find((child) => child.type === type);
  }

  /** The child that follows the first one of this type. */
  after(type: string): Node | undefined {
    const index = this.children.findIndex((child) => child.type === type);
    return index < 0 ? undefined : this.children[index + 1];
  }
}

export function split(nodes: readonly Node[], separator: string): Node[][] {
  const groups: Node[][] = [[]];
  for (const node of nodes) {
    if (node.type === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups.filter((group) => group.length > 0);
}

interface Parsed {
  readonly root: Node | undefined;
  readonly problem?: string;
}

/** `input` stands for `source` from `offset` on, letter for letter. */
function plainTree(parser: LRParser, input: string, source: string, offset: number): Parsed {
  const open: Node[] = [new Node("", 0, 0, source)];
  let errors = 0;
  let isTooDeep = false;
  parser.parse(input).iterate({
    enter({ type, from, to }) {
      if (type.isError) errors++;
      isTooDeep ||= open.length > MAX_DEPTH;
      if (isTooDeep || type.name.endsWith("Comment")) return false;
      const node = new Node(type.name, from + offset, to + offset, source);
      open.at(-1)?.children.push(node);
      open.push(node);
      return true;
    },
    leave: () => void open.pop(),
  });
  if (isTooDeep) return { root: undefined, problem: "is nested too deeply" };
  return { root: errors > MAX_ERRORS ? undefined : open[0]?.children[0] };
}

const strictly = memoize((parser: LRParser) => parser.configure({ strict: true }));

/** Stops at the first error, and gives nothing then. */
export function parseStrictly(parser: LRParser, input: string, source: string, offset = 0): Parsed | undefined {
  try {
    return plainTree(strictly(parser), input, source, offset);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The grammars lag behind their languages, so a file with a few errors still gives the names around them. */
export function parseFile(parser: LRParser, input: string, source: string, translate: (root: Node) => Expr[]): Syntax {
  const { root, problem } = parseStrictly(parser, input, source) ?? {
    root: input.length > MAX_RECOVERED_SIZE ? undefined : plainTree(parser, input, source, 0).root,
    problem: "could not be parsed",
  };
  return { body: root ? translate(root) : [], problem };
}

/** Parses each file once, for all the programs that share it. */
export function parserFor(language: Language, parse: (text: string) => Syntax): (file: SourceFile) => Syntax {
  return memoize(({ text }: SourceFile) => {
    const problem = plainProblem(text, language);
    return problem ? { body: [], problem } : parse(text);
  });
}

/** The text between a literal's quotes. Escapes stay as written, since no port or variable has one in its name. */
export function quotedText({ text }: Node): string {
  const opening = /"""|'''|["']/.exec(text);
  return opening ? text.slice(opening.index + opening[0].length, text.lastIndexOf(opening[0])) : text;
}

export const blanks = (text: string): string => " ".repeat(text.length);

/** The same offsets with plain line feeds, which is all that the grammars know. */
export function withLineFeeds(text: string): string {
  return text.replace(/\\?\r\n?/g, (end) =>
    end.endsWith("\n") ? ` ${end.replace("\r", "")}` : end.replace("\r", "\n"),
  );
}
