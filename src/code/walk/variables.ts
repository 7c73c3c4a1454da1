// Which assignments a function's variables hold at each place in the walk.
import type { State } from "../analysis/state";
import type { Cell, Routine } from "../analysis/values";
import { assignmentsIn, type Expr } from "../syntax";
import type { Step } from "./step";

export interface Binding {
  readonly sources: readonly Step[];
  readonly isExact: boolean;
  /** The code for an input of another name would have changed it, as with `handled = True`. */
  readonly byName?: boolean;
}

export type Variables = Map<Cell, Binding>;

export const UNBOUND: Binding = { sources: [], isExact: false };
const MAX_SOURCES = 32;

/** Whether only this routine's own assignments change the variable. */
export function isLocal({ writers }: Cell, routine: Routine): boolean {
  for (const [at, writer] of writers ?? []) if (writer !== routine || at.kind !== "assign") return false;
  return true;
}

function either(mine: Binding, theirs: Binding): Binding {
  const sources = [...new Set([...mine.sources, ...theirs.sources])];
  const isExact = mine.isExact && theirs.isExact && sources.length <= MAX_SOURCES;
  return { sources: sources.slice(-MAX_SOURCES), isExact };
}

/** Adds another path's variables to `all`, where the two paths meet. */
export function merge(all: Variables, other: Variables): Variables {
  other.forEach((theirs, cell) => {
    const mine = all.get(cell) ?? UNBOUND;
    if (mine !== theirs) all.set(cell, either(mine, theirs));
  });
  if (all.size > other.size)
    for (const [cell, { sources }] of all) if (!other.has(cell)) all.set(cell, { sources, isExact: false });
  return all;
}

function changeAssigned(variables: Variables, code: Expr, state: State, change: Partial<Binding>): void {
  for (const { target, declares } of assignmentsIn(code)) {
    state.step();
    const cell = !(declares && state.language.hasBlockScope) && state.cells.get(target);
    if (cell) variables.set(cell, { ...(variables.get(cell) ?? UNBOUND), ...change });
  }
}

/** For code that may be left or repeated at any place: what it assigns may hold any of those values. */
export const loosen = (variables: Variables, code: Expr, state: State): void =>
  changeAssigned(variables, code, state, { isExact: false });

/** For code that a test of the id has ruled out. */
export const noteSkipped = (variables: Variables, code: Expr, state: State): void =>
  changeAssigned(variables, code, state, { byName: true });
