import { type State, TooComplex } from "../../analysis/state";
import type { Routine } from "../../analysis/values";
import type { MessageLibrary } from "../../messages/shapes";
import { type Assumptions, handlersForId } from "../../walk/assumptions";
import { reachOf } from "../../walk/reach";
import type { Step } from "../../walk/step";
import { walk } from "../../walk/walk";
import { Run } from "./run";

/** The walks of one program, which enter only the helpers that turned out to matter. */
export class Walker {
  readonly #entered = new Set<Routine>();
  readonly #always = new Set<Routine>();
  readonly #wanted = { entered: new Set<Routine>(), always: new Set<Routine>() };

  constructor(
    readonly state: State,
    readonly library: MessageLibrary,
  ) {
    for (const routine of state.metadata.changes.values()) this.isAlwaysEntered(routine);
    this.widen();
  }

  /** Asks for the next walk to enter a routine where it is called. */
  enter(routine: Routine): void {
    if (!this.#entered.has(routine)) this.#wanted.entered.add(routine);
  }

  /** Whether the present walks enter a routine on every path to it. If not, this asks for the next ones to. */
  isAlwaysEntered(routine: Routine): boolean {
    const isEntered =
      this.#always.has(routine) ||
      reachOf(this.state).involved.has(routine) ||
      this.state.entries.first.includes(routine);
    if (!isEntered) this.#wanted.always.add(routine);
    return isEntered;
  }

  /** Takes up what was asked for, and says whether there was anything. */
  widen(): boolean {
    const { entered, always } = this.#wanted;
    const isWider = entered.size + always.size > 0;
    for (const routine of reachOf(this.state).withCallers(always)) this.#always.add(routine);
    for (const routine of entered) this.#entered.add(routine);
    entered.clear();
    always.clear();
    return isWider;
  }

  walk(event: NonNullable<Assumptions["event"]>): Run {
    const imported = new Set<Routine>();
    const { involved } = reachOf(this.state);
    const follows = ({ expr }: Step, routine: Routine): boolean =>
      (this.#always.has(routine) || this.#entered.has(routine)) &&
      (expr.kind !== "import" || (!involved.has(routine) && !imported.has(routine) && !!imported.add(routine)));
    const trace = walk(this.state, { event, follows });
    const skipsNeeded = (step: Step): boolean => {
      if (!step.isSkipped || step.expr.kind === "import") return false;
      const callees = handlersForId(step, { event }, this.state) ?? this.state.seen.callees.get(step.expr) ?? [];
      const skipped = [...callees].filter((each) => !step.entered.some(({ routine }) => routine === each));
      return skipped.some((each) => this.#always.has(each) || involved.has(each));
    };
    if (!trace.isComplete || trace.steps.some(skipsNeeded)) throw new TooComplex();
    return new Run(trace);
  }
}
