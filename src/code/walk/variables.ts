// Which assignments a function's variables hold at each place in the walk.
import type { State } from "../analysis/state";
import type { Cell, Routine } from "../analysis/values";
import { assignedIn, type Expr } from "../syntax";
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

/** The variables where several paths meet. */
export function merged(paths: readonly Variables[]): Variables {
  const [first, ...others] = paths;
  if (first && others.length === 0) return first;
  const all: Variables = new Map(first);
  for (const other of others) {
    for (const [cell, mine] of all) if (!other.has(cell)) all.set(cell, { sources: mine.sources, isExact: false });
    for (const [cell, theirs] of other) {
      const mine = all.get(cell) ?? UNBOUND;
      if (mine === theirs) continue;
      const sources = [...new Set([...mine.sources, ...theirs.sources])];
      const isExact = mine.isExact && theirs.isExact && sources.length <= MAX_SOURCES;
      all.set(cell, { sources: sources.slice(-MAX_SOURCES), isExact });
    }
  }
  return all;
}

function changeAssigned(variables: Variables, code: Expr, state: State, change: Partial<Binding>): void {
  for (const target of assignedIn(code)) {
    state.step();
    const cell = state.cells.get(target);
    if (cell) variables.set(cell, { ...(variables.get(cell) ?? UNBOUND), ...change });
  }
}

/** For code that may be left or repeated at any place: what it assigns may hold any of those values. */
export const loosen = (variables: Variables, code: Expr, state: State): void =>
  changeAssigned(variables, code, state, { isExact: false });

/** For code that a test of the id has ruled out. */
export const noteSkipped = (variables: Variables, code: Expr, state: State): void =>
  changeAssigned(variables, code, state, { byName: true });
