// What every path through a trace that does not raise demands of the input.
import { NONE } from "../../analysis/observations";
import type { Demand, Need } from "../../messages/facts";
import { literalsOf, type Shapes, sole } from "../../messages/shapes";
import type { ExprOf } from "../../syntax";
import { errorIsFatal, type Step, type Visit } from "../../walk/step";
import { outerOf, spanOf } from "../steps";
import { loopAround } from "./run";
import type { ShapeReader } from "./shape-reader";

/** What the paths to a place have all demanded. Undefined where no path leads. */
type Needs = ReadonlyMap<string, Need> | undefined;

/** A handler for only these leaves every fault of the message fatal. */
const INTERRUPTS = /^(KeyboardInterrupt|SystemExit|CancelledError)$/;
const catchesNoFault = ({ catches }: ExprOf<"try">): boolean => catches.every((name) => INTERRUPTS.test(name));

function including(needs: Needs, demands: readonly Demand[], step: Step): Needs {
  if (!needs || demands.length === 0) return needs;
  const keyOf = (demand: Demand): string => JSON.stringify({ ...demand, values: undefined });
  const added = demands.filter((demand) => !needs.has(keyOf(demand)));
  return new Map([...needs, ...added.map((demand) => [keyOf(demand), { ...demand, at: spanOf(step) }] as const)]);
}

function common(a: Needs, b: Needs): Needs {
  if (!a || !b || a === b) return a ?? b;
  const shared = new Map<string, Need>();
  for (const [key, need] of a) {
    const other = b.get(key);
    if (need.kind === "value" && other?.kind === "value")
      shared.set(key, { ...need, values: [...new Set([...need.values, ...other.values])] });
    else if (other) shared.set(key, need);
  }
  return shared;
}

/** Where the paths that leave a loop or a function early are gathered. */
interface Landing {
  needs: Needs;
}

class Paths {
  /** The paths that are done with this input. */
  readonly #done: Landing = { needs: undefined };
  #afterLoop = this.#done;
  #afterCall = this.#done;

  constructor(
    readonly values: ShapeReader,
    readonly root: Visit,
  ) {}

  through(steps: readonly Step[]): Needs {
    const end = this.#all(steps, new Map());
    return common(end, this.#done.needs);
  }

  #land(landing: Landing, needs: Needs): undefined {
    landing.needs = common(landing.needs, needs);
    return undefined;
  }

  #all(steps: readonly Step[], before: Needs): Needs {
    return steps.reduce((needs, step) => this.#after(step, needs), before);
  }

  /** In a typed language an error is a value, which the caller may deal with. */
  #isErrorFatal({ visit }: Step): boolean {
    const { state, library } = this.values.walker;
    return !library.isStaticallyTyped || visit === this.root || !visit.caller || errorIsFatal(visit.caller, state);
  }

  /** What is known of the input when a test comes out this way. */
  #assuming(test: Step, holds: boolean, needs: Needs): Needs {
    const { expr, parts } = test;
    if (test.truth !== undefined) return test.truth === holds ? needs : undefined;
    // A key that is missing gives None, which is not False.
    if (expr.kind === "not" && expr.equals === false) return needs;
    if (expr.kind === "not" || expr.kind === "block")
      return this.#assuming(parts.at(-1) as Step, expr.kind === "not" ? !holds : holds, needs);
    if (expr.kind === "logic") {
      if (holds === (expr.op === "and"))
        return parts.reduce((known, part) => this.#assuming(part, holds, known), needs);
      return parts.map((part) => this.#assuming(part, holds, needs)).reduce(common, undefined);
    }
    return holds && [test, ...parts].some(({ carries }) => carries > NONE)
      ? including(needs, this.#shownBy(test), test)
      : needs;
  }

  #shownBy(test: Step): readonly Demand[] {
    const { values } = this;
    const unwrapped = (shapes: Shapes): Shapes => sole(shapes, "attempt")?.value ?? shapes;
    if (test.expr.kind !== "test") {
      const shapes = values.shapesOf(test);
      const entry = sole(shapes, "entry");
      return entry?.mayBeMissing ? [{ kind: "key", key: entry.key }] : (sole(shapes, "attempt")?.demands ?? []);
    }
    const { op } = test.expr;
    const [left, right] = test.parts.map((part) => unwrapped(values.shapesOf(part)));
    const key = op === "in" ? values.entryOf(sole(right, "table"), left, test) : undefined;
    if (key !== undefined) return [{ kind: "key", key }];
    const [entry, other] =
      op === "equals" && sole(right, "entry") ? [sole(right, "entry"), left] : [sole(left, "entry"), right];
    const options = op === "equals" ? [other] : op === "in" ? sole(other, "sequence")?.items : undefined;
    const literals =
      options?.map(literalsOf) ?? (op === "in" ? [values.keysOf(sole(other, "table"), test)] : undefined);
    if (!entry || !literals?.every((each) => each !== undefined)) return [];
    const value: Demand = { kind: "value", key: entry.key, values: literals.flat() };
    return entry.mayBeMissing ? [{ kind: "key", key: entry.key }, value] : [value];
  }

  #branch({ parts }: Step, { arms }: ExprOf<"branch">, before: Needs): Needs {
    let [rest, ends]: Needs[] = [before, undefined];
    let next = 0;
    for (const { test, body } of arms) {
      const tested = test && parts[next]?.expr === test ? parts[next++] : undefined;
      const taken = parts[next]?.expr === body ? parts[next++] : undefined;
      if (tested) rest = this.#after(tested, rest);
      if (taken) ends = common(ends, this.#after(taken, tested ? this.#assuming(tested, true, rest) : rest));
      rest = tested ? this.#assuming(tested, false, rest) : test ? rest : undefined;
    }
    return common(ends, rest);
  }

  #loop({ parts: [head, body] }: Step, before: Needs): Needs {
    const outer = this.#afterLoop;
    this.#afterLoop = { needs: undefined };
    const entered = head ? this.#after(head, before) : before;
    if (body) this.#after(body, entered);
    this.#afterLoop = outer;
    return entered;
  }

  #callees({ expr, entered, isSkipped }: Step, before: Needs): Needs {
    const outer = [this.#afterLoop, this.#afterCall] as const;
    const isCertain = !isSkipped && !this.values.walker.state.seen.effects.has(expr);
    let ends = isCertain && entered.length > 0 ? undefined : before;
    for (const { body, routine } of entered) {
      const returned: Landing = { needs: routine.yields ? before : undefined };
      [this.#afterLoop, this.#afterCall] = [returned, returned];
      ends = common(common(ends, body ? this.#after(body, before) : before), returned.needs);
    }
    [this.#afterLoop, this.#afterCall] = outer;
    return ends;
  }

  #exit(step: Step, { how, value, hasLabel }: ExprOf<"exit">, needs: Needs): Needs {
    const isError = how === "raise" || (value && this.values.walker.state.seen.effects.get(value) === "error");
    if (isError && this.#isErrorFatal(step)) return undefined;
    return this.#land(how === "return" || how === "raise" || hasLabel ? this.#afterCall : this.#afterLoop, needs);
  }

  #after(step: Step, before: Needs): Needs {
    const { expr, parts } = step;
    const { state } = this.values.walker;
    if (!before) return undefined;
    switch (expr.kind) {
      case "branch":
        return this.#branch(step, expr, before);
      case "loop":
        return this.#loop(step, before);
      case "try":
        return (catchesNoFault(expr) ? parts.slice(0, 1) : parts)
          .map((part) => this.#after(part, before))
          .reduce(common, undefined);
      case "logic": {
        const sure = parts.findIndex(({ truth }) => truth === undefined) + 1 || parts.length;
        const needs = this.#all(parts.slice(0, sure), before);
        this.#all(parts.slice(sure), needs);
        return needs;
      }
      case "exit":
        return this.#exit(step, expr, this.#all(parts, before));
      default:
    }
    const needs = this.#callees(step, this.#all(parts, before));
    const effect = state.seen.effects.get(expr);
    if (effect === "exits" && parts[1]?.expr.kind !== "text" && parts[1]?.truth !== true) this.#land(this.#done, needs);
    if (state.seen.macros.has(expr)) this.#land(this.#done, needs);
    if (effect === "returnsError" && !this.#isErrorFatal(step)) this.#land(this.#afterCall, needs);
    if (effect === "exits") return undefined;
    if (!parts.some(({ carries }) => carries > NONE)) return needs;
    const isTextTest =
      expr.kind === "test" &&
      /^(starts|ends)$/.test(expr.op) &&
      sole(this.values.shapesOf(parts[0]), "input")?.part === "item";
    return including(needs, isTextTest ? [{ kind: "text" }] : this.values.demandsOf(step), step);
  }
}

/** Whether a handler outside the loop takes an error, and the program then goes on to the next event. */
function resumesAfterError(step: Step): boolean {
  let outer = outerOf(step);
  while (outer && (outer.expr.kind !== "try" || catchesNoFault(outer.expr))) outer = outerOf(outer);
  return !!loopAround(outer);
}

/** `steps` are the code that runs once for each event. With no path that goes on, the message is not what fails. */
export function needsIn(steps: readonly Step[], values: ShapeReader): Need[] {
  const [first] = steps;
  if (!first || resumesAfterError(first)) return [];
  return [...(new Paths(values, first.visit).through(steps)?.values() ?? [])];
}
