import type { Span } from "../source/file";
import { groupBy } from "./digraph";

/** What either kind of graph shows in a picture. */
export interface Diagram {
  title: string;
  boxes: Box[];
  wires: Wire[];
  /** Findings that belong to no box or wire. */
  notes: string[];
}

/** A finding on a box, a port or a wire. */
export interface Mark {
  code: string;
  severity: "error" | "warning";
  detail: string;
}

export interface Element {
  marks: Mark[];
  /** Where it is written. */
  at: Span;
}

/** A machine, or one use of a module. A module whose nodes run on several machines has a group in each. */
export interface Group extends Element {
  kind: "machine" | "module";
  label: string;
  outer: Group | undefined;
  /** All the text that defines it. */
  whole?: Span | undefined;
}

export interface Box extends Element {
  label: string;
  /** The innermost one. */
  group?: Group | undefined;
  /** All the text that defines it. */
  whole?: Span;
  /** What it runs, as the graph names it. */
  programs?: string[];
  /** What no rule could judge, and why. */
  unchecked?: string[];
  /** `missing` stands for a name that is used but not defined. */
  role?: "bridge" | "barrier" | "guard" | "verifier" | "probe" | "reducer" | "synthesis" | "missing" | undefined;
  inputs: Port[];
  outputs: Port[];
}

export interface Port extends Element {
  label: string;
}

export interface Wire extends Element {
  from: Box;
  to: Box;
  fromPort?: Port;
  toPort?: Port;
  kind: "data" | "episodic" | "clock";
  /** On the path that a finding shows, though not itself the place of that finding. */
  onPath?: boolean;
  /** As far as the graph sets it. */
  queue?: string | undefined;
  /** What it carries, as far as that is known. */
  message?: { type: string | undefined; metadata: readonly string[] };
}

/** From the outermost to the innermost. */
export function groupsAround({ group }: Box): Group[] {
  const groups: Group[] = [];
  for (let each = group; each; each = each.outer) groups.unshift(each);
  return groups;
}

export function emptyBox(label: string, role: Box["role"], at: Span): Box {
  return { label, role, at, inputs: [], outputs: [], marks: [] };
}

const MOST_MARKS_OF_A_KIND = 3;

/** The first few of each code and severity. Any number of elements can share a name, and each shows that name's marks. */
export function fewMarks<M extends Mark>(marks: Iterable<M>): M[] {
  const kinds = groupBy(marks, ({ code, severity }) => `${severity} ${code}`);
  return [...kinds.values()].flatMap((kind) => kind.slice(0, MOST_MARKS_OF_A_KIND));
}

export function marksBy<M extends Mark, K>(marks: Iterable<M>, keyOf: (mark: M) => K): Map<K, M[]> {
  return new Map(Array.from(groupBy(marks, keyOf), ([key, group]) => [key, fewMarks(group)]));
}
