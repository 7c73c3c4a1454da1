import type { Span } from "../../source/file";
import type { Scalar } from "../../source/tree";

/** Something that a graph defines once and may name in many places. */
export interface Definition {
  /** An `input` is one that a module declares. */
  readonly kind: "node" | "output" | "input" | "label";
  readonly at: Scalar;
  readonly name: string;
  /** Two definitions with the same owner cannot have the same name. */
  readonly owner: Span;
}

/** One place where a name is written: at `offset` in the text of a scalar. */
export interface Mention {
  readonly of: Definition;
  readonly scalar: Scalar;
  readonly offset: number;
}

/** The same for one place in different readings of its file. */
export const keyOf = ({ file, start }: Span): string => `${start} ${file.path}`;

export const isDefinition = ({ of, scalar }: Mention): boolean => keyOf(of.at) === keyOf(scalar);

export const isAlias = ({ file, start, style }: Scalar): boolean => style !== "block" && file.text[start] === "*";

/** The names in a comma-separated scalar that `find` knows. */
export function mentionsInList(scalar: Scalar, find: (name: string) => Definition | undefined): Mention[] {
  return [...scalar.text.matchAll(/[^,\s][^,]*/g)].flatMap(({ 0: piece, index }) => {
    const definition = find(piece.trimEnd());
    return definition ? [{ of: definition, scalar, offset: index }] : [];
  });
}

/** The name itself, or the whole scalar where escapes or an alias hide it. */
export function spanOf({ of, scalar, offset }: Mention): Span {
  const { file, text, style } = scalar;
  const start = scalar.start + (style === "single" || style === "double" ? 1 : 0) + offset;
  const isAsWritten = scalar.end - scalar.start === text.length + 2 * (start - offset - scalar.start);
  return isAsWritten && !isAlias(scalar) && file.text.startsWith(of.name, start)
    ? file.span(start, start + of.name.length)
    : scalar;
}

export function mentionAt(mentions: readonly Mention[], path: string, offset: number): Mention | undefined {
  const covers = ({ start, end }: Span): boolean => start <= offset && offset <= end;
  return mentions.find((each) => each.scalar.file.path === path && covers(each.scalar) && covers(spanOf(each)));
}
