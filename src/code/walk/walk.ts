// The one walk of control flow. It follows the settled program under some assumptions, and leaves a trace.
import { NONE } from "../analysis/observations";
import type { State } from "../analysis/state";
import { type Cell, has, type Routine } from "../analysis/values";
import { type Expr, type ExprOf, partsOf } from "../syntax";
import { type Assumptions, handlersForId } from "./assumptions";
import { reachOf } from "./reach";
import { errorIsFatal, type Path, type Step, type Trace, type Visit } from "./step";
import { applyAssumptions, givesReceiver, mostCarried, takeResult, takeValue } from "./step-values";
import { type Binding, isLocal, loosen, merge, noteSkipped, UNBOUND, type Variables } from "./variables";

const MAX_CALL_DEPTH = 30;
const MAX_VISITS_OF_ROUTINE = 200;

/** How far a path that leaves without a failure skips ahead. */
const LEAVES = { nothing: 0, loop: 1, routine: 2, program: 3 };

const START: Path = {
  isSure: true,
  afterEvent: undefined,
  catches: [],
  conditions: undefined,
  chosenBy: undefined,
  isBefore: false,
};

const endsInExit = (expr: Expr): boolean =>
  expr.kind === "exit" || (expr.kind === "block" && expr.body.slice(-2).some(endsInExit));

const failsForName = ({ expr, byName, chosenBy }: Step): boolean =>
  expr.kind === "exit" ? expr.how === "raise" && !!chosenBy : byName && (expr.kind === "index" || expr.kind === "call");

class Walk {
  readonly steps: Step[] = [];
  isComplete = true;
  #path = START;
  #variables: Variables = new Map();
  #leaves = LEAVES.nothing;
  #namesDecided = 0;
  readonly #stack: Routine[] = [];
  readonly #visits = new Map<Routine, number>();
  /** What each variable was last given, for the functions that read it from outside. */
  readonly #latest = new Map<Cell, Binding>();
  /** The variables that end with the blocks that are being walked. */
  readonly #declared: Cell[] = [];
  readonly #reach;

  constructor(
    readonly state: State,
    readonly assumptions: Assumptions,
  ) {
    this.#reach = reachOf(state);
  }

  enter(routine: Routine, path: Partial<Path>): Visit {
    this.#path = { ...START, ...path };
    if (this.#leaves === LEAVES.program && !path.afterEvent) this.#assume({ isSure: false });
    return this.#visit(routine, undefined);
  }

  #assume(change: Partial<Path>): void {
    this.#path = { ...this.#path, ...change };
  }

  #leave(level: number): void {
    this.#leaves = Math.max(this.#leaves, level);
  }

  /** Walks code after which the path goes on as before, but for exits that go further than `ends`. Says if there are any. */
  #enclose(ends: number, walk: () => void): boolean {
    const [path, leaves] = [this.#path, this.#leaves];
    this.#leaves = LEAVES.nothing;
    walk();
    this.#path = path;
    const mayLeave = this.#leaves > ends;
    if (mayLeave) this.#assume({ isSure: false });
    this.#leaves = Math.max(leaves, mayLeave ? this.#leaves : LEAVES.nothing);
    return mayLeave;
  }

  #bind(cell: Cell, binding: Binding): void {
    this.#variables.set(cell, binding);
    this.#latest.set(cell, binding);
  }

  #visit(routine: Routine, caller: Step | undefined): Visit {
    const visit: Visit = { routine, caller, returns: [], canFallThrough: false };
    const outer = this.#variables;
    this.#variables = new Map();
    this.#visits.set(routine, (this.#visits.get(routine) ?? 0) + 1);
    this.#stack.push(routine);
    const args = caller?.expr.kind === "call" ? caller.expr.args : [];
    for (const [index, cell] of routine.parameters.entries()) {
      const { gathers, fallback } = routine.definition.parameters[index] ?? {};
      const given = caller?.parts.filter(({ expr }) => this.state.seen.parametersOf.get(expr)?.has(cell)) ?? [];
      const isPlain =
        !gathers && args.every(({ isSpread }) => !isSpread) && !!caller && !this.state.seen.effects.has(caller.expr);
      if (given.length === 0 && fallback && isPlain) given.push(this.#walk(fallback, undefined, visit, true));
      // A library may call a closure with any part of its own arguments.
      const sources = given.length > 0 || isPlain || cell === routine.self ? given : (caller?.parts ?? []);
      this.#bind(cell, { sources, isExact: isPlain && given.length === 1 });
    }
    this.#enclose(LEAVES.routine, () => {
      visit.body = this.#walk(routine.definition.body, undefined, visit, false);
      visit.canFallThrough = !visit.body.exits;
    });
    this.#stack.pop();
    this.#variables = outer;
    return visit;
  }

  #callees(step: Step): void {
    const { expr } = step;
    const all = this.state.seen.callees.get(expr);
    if (!all) return;
    const routines = handlersForId(step, this.assumptions, this.state) ?? all;
    const namesDecided = this.#namesDecided;
    const { effects, libraryCalls } = this.state.seen;
    const isDirect = !effects.has(expr) && !libraryCalls.has(expr) && (expr.kind === "import" || routines.size === 1);
    for (const routine of routines) {
      const isInvolved = this.#reach.involved.has(routine);
      const visits = this.#visits.get(routine) ?? 0;
      const isWanted =
        (expr.kind === "import" ? isInvolved && visits === 0 : isInvolved || mostCarried(step.parts) > NONE) ||
        this.assumptions.follows?.(step, routine);
      const isTooMuch = visits >= MAX_VISITS_OF_ROUTINE || this.#stack.length > MAX_CALL_DEPTH;
      if (isWanted && isTooMuch && isInvolved) this.isComplete = false;
      if (!isWanted || isTooMuch || this.#stack.includes(routine)) step.isSkipped = true;
      else
        this.#enclose(LEAVES.nothing, () => {
          // Nobody can say when a library calls a closure, or when a generator runs.
          if (!isDirect || routine.yields || (routine.definition.name === "" && expr.kind !== "import"))
            this.#assume({ isSure: false });
          step.entered.push(this.#visit(routine, step));
        });
    }
    if (expr.kind === "import" || expr.kind === "assign") return;
    const sources = step.entered.flatMap(({ returns }) => returns);
    const isKnown =
      !step.isSkipped && !this.state.seen.effects.has(expr) && step.entered.every(({ routine }) => !routine.yields);
    const canFallThrough = step.entered.some((visit) => visit.canFallThrough);
    takeValue(step, { sources, isExact: isKnown && !canFallThrough && sources.length > 0 });
    if (isKnown && sources.every(({ truth }) => truth === false)) step.truth = false;
    step.byName =
      this.#namesDecided > namesDecided && (step.truth !== undefined || sources.some(({ byName }) => byName));
    if (!step.byName) step.truth = undefined;
  }

  #part(expr: Expr, parent: Step, isUsed = true): Step {
    return this.#walk(expr, parent, parent.visit, isUsed);
  }

  /** Whether the code from here on does not run: the last part left, or waits for an event that never comes. */
  #isOver(step: Step): boolean {
    step.exits ||= step.parts.at(-1)?.exits === true;
    return step.exits || this.#isBlocked;
  }

  get #isBlocked(): boolean {
    return !this.assumptions.event && this.#path.afterEvent === "waits";
  }

  #block(step: Step, { body, isScope }: ExprOf<"block">): void {
    const declared = this.#declared.length;
    const last = body.at(-1);
    for (const expr of body) {
      this.#part(expr, step, step.isUsed && expr === last);
      if (this.#isOver(step)) break;
    }
    if (isScope) for (const cell of this.#declared.splice(declared)) this.#variables.delete(cell);
    takeValue(step, { sources: step.parts.slice(-1), isExact: body.length > 0 });
    if (step.exits) step.byName = step.parts.at(-1)?.byName === true;
  }

  #branch(step: Step, { arms }: ExprOf<"branch">): void {
    const ends: { value: Step | undefined; variables: Variables; path: Path }[] = [];
    let [byName, filters, isCertain, isComplete] = [false, false, true, false];
    let before = this.#path;
    const mayLeave = this.#enclose(LEAVES.nothing, () => {
      for (const [index, { test, body }] of arms.entries()) {
        const tested = test && this.#part(test, step);
        if (index === 0) before = this.#path;
        if (tested?.exits || this.#isBlocked) {
          // Of the arms of a `select`, the others may run while this one waits.
          if (index === 0) break;
          this.#assume({ afterEvent: before.afterEvent });
          continue;
        }
        const truth = tested ? tested.truth : true;
        byName ||= tested?.byName === true;
        filters ||= tested?.byName === true && !truth && endsInExit(body);
        if (truth === false) {
          if (tested?.byName) noteSkipped(this.#variables, body, this.state);
          continue;
        }
        const [path, variables] = [this.#path, this.#variables];
        const condition = (holds: boolean) =>
          tested && !truth ? { test: tested, holds, outer: path.conditions } : path.conditions;
        isCertain &&= truth === true;
        this.#variables = truth === true && isCertain ? variables : new Map(variables);
        this.state.step(variables.size >> 2);
        this.#assume({
          isSure: path.isSure && isCertain,
          conditions: condition(true),
          chosenBy: path.chosenBy ?? (byName ? step : undefined),
        });
        const value = this.#part(body, step, step.isUsed);
        if (!value.exits) ends.push({ value, variables: this.#variables, path: this.#path });
        this.#variables = variables;
        this.#path = { ...path, isSure: false, conditions: condition(false) };
        isComplete = truth === true;
        if (isComplete) break;
      }
      if (!isComplete) ends.push({ value: undefined, variables: this.#variables, path: this.#path });
    });
    const [end] = ends;
    this.#path = { ...before, isSure: before.isSure && !mayLeave };
    if (end) this.#variables = ends.map(({ variables }) => variables).reduce(merge);
    if (end && ends.length === 1) this.#assume({ conditions: end.path.conditions });
    if (end && isCertain && !byName) this.#assume({ chosenBy: end.path.chosenBy });
    // The inputs with known names left here, so the code after it is for the others.
    if (filters) this.#assume({ chosenBy: before.chosenBy ?? step });
    const sources = ends.flatMap(({ value }) => value ?? []);
    takeValue(step, { sources, isExact: sources.length === ends.length });
    step.exits = !end;
    step.byName =
      (byName || step.parts.some((part) => part.exits && part.byName)) && (step.exits || step.truth !== undefined);
    if (!step.byName) step.truth = undefined;
  }

  #loop(step: Step, expr: ExprOf<"loop">): void {
    const { head, body } = expr;
    loosen(this.#variables, expr, this.state);
    const before = new Map(this.#variables);
    let { chosenBy } = step;
    this.#enclose(LEAVES.loop, () => {
      const from = this.steps.length;
      const tested = this.#part(head, step);
      if (!this.steps.slice(from).some(({ isArrival }) => isArrival)) this.#assume({ isSure: false });
      if (tested.truth !== false && !this.#isOver(step)) this.#part(body, step, false);
      if (step.afterEvent) chosenBy = this.#path.chosenBy;
    });
    // A search of the known names has found nothing, so the code after it is for the others.
    this.#assume({ chosenBy });
    this.#variables = merge(before, this.#variables);
    step.exits = head.kind === "constant" && Boolean(head.value) && !this.#mayBreak(body, false);
  }

  /** A `break` in an inner loop ends only that one, unless it has a value, which may be a label. */
  #mayBreak(code: Expr, isInner: boolean): boolean {
    if (this.state.seen.macros.has(code)) return true;
    if (code.kind === "exit" && code.how === "break") return !isInner || code.value !== undefined;
    return partsOf(code).some((part) => this.#mayBreak(part, isInner || code.kind === "loop"));
  }

  #try(step: Step, { body, handlers, catches }: ExprOf<"try">): void {
    const before = new Map(this.#variables);
    loosen(before, body, this.state);
    const ends: Variables[] = [];
    const from = this.steps.length;
    let after = this.#path;
    this.#enclose(LEAVES.nothing, () => {
      this.#assume({ catches: [...step.catches, ...catches] });
      const tried = this.#part(body, step, step.isUsed);
      after = this.#path;
      if (!tried.exits) ends.push(this.#variables);
      // A handler may be how the code deals with a name that it does not know.
      const chosenBy = step.afterEvent && this.steps.slice(from).some(failsForName) ? step : undefined;
      for (const handler of handlers) {
        this.#variables = new Map(before);
        this.#path = {
          ...after,
          catches: step.catches,
          conditions: step.conditions,
          isSure: false,
          afterEvent: step.afterEvent,
          chosenBy,
        };
        if (!this.#part(handler, step, false).exits) ends.push(this.#variables);
      }
    });
    if (ends.length > 0) this.#variables = ends.reduce(merge);
    step.exits = ends.length === 0;
    step.carries = mostCarried(step.parts);
    if (after.afterEvent !== step.afterEvent && step.parts.slice(1).every(({ exits }) => exits))
      this.#assume({ afterEvent: after.afterEvent, isSure: after.isSure });
  }

  #logic(step: Step, { op, parts }: ExprOf<"logic">): void {
    let isKnown = true;
    let after = this.#path;
    for (const expr of parts) {
      const part = this.#part(expr, step);
      if (isKnown || this.#isBlocked) after = this.#path;
      if (part.truth === (op === "or") || this.#isOver(step)) break;
      isKnown &&= part.truth !== undefined;
      if (!isKnown)
        this.#assume({ isSure: false, conditions: { test: part, holds: op === "and", outer: this.#path.conditions } });
    }
    this.#path = after;
    const last = step.parts.at(-1);
    takeValue(step, { sources: step.parts, isExact: true });
    const isShort = last?.truth === (op === "or");
    step.truth = isShort || isKnown ? last?.truth : undefined;
    // `id != "tick" and ready` picks the other inputs, though not each time.
    step.byName = isShort ? last.byName : step.parts.some(({ byName }) => byName) && (isKnown || op === "and");
  }

  #exit(step: Step, { how, value }: ExprOf<"exit">): void {
    const result = value && this.#part(value, step);
    step.exits = true;
    if (how === "raise" || result?.exits) return;
    const fails = value && this.state.seen.effects.get(value) === "error" && errorIsFatal(result as Step, this.state);
    if (!fails) this.#leave(how === "return" ? LEAVES.routine : LEAVES.loop);
    if (how !== "return") return;
    step.truth = result ? undefined : false;
    step.visit.returns.push(result ?? step);
  }

  #name(step: Step, { name }: ExprOf<"name">): void {
    const { state } = this;
    const cell = state.cells.get(step.expr) ?? state.globals.get(name);
    if (!cell) return;
    const own = this.#variables.get(cell);
    const { sources, isExact, byName } = own ?? this.#latest.get(cell) ?? UNBOUND;
    const isKept = own ? isLocal(cell, step.visit.routine) : cell.writers?.size === 1 && !cell.isParameter;
    step.cell = cell;
    step.isDefault = byName === true && sources.length > 0 && sources.every(({ afterEvent }) => afterEvent);
    takeValue(step, { sources, isExact: isExact && isKept });
    // A constant such as `DEBUG = False` is there to be changed.
    step.byName ||= byName === true && step.truth !== undefined;
    if (!step.byName) step.truth = undefined;
  }

  #assignment(step: Step, { target, value, declares }: ExprOf<"assign">): void {
    const given = this.#part(value, step);
    if (this.#isOver(step)) return;
    for (const operand of partsOf(target)) this.#part(operand, step);
    takeValue(step, { sources: [given], isExact: true });
    step.cell = target.kind === "name" ? this.state.cells.get(target) : undefined;
    if (step.cell) this.#bind(step.cell, { sources: [given], isExact: true });
    if (step.cell && declares) this.#declared.push(step.cell);
    this.#callees(step);
  }

  #call(step: Step, expr: ExprOf<"call">): void {
    const { state } = this;
    const effect = state.seen.effects.get(expr);
    const head = this.#part(
      expr.callee.kind === "member" ? expr.callee.of : expr.callee,
      step,
      step.isUsed || !givesReceiver(effect),
    );
    for (const { value } of expr.args) if (!this.#isOver(step)) this.#part(value, step);
    if (this.#isOver(step)) return;
    this.#callees(step);
    takeResult(step, head, effect);
    if (effect === "returnsError") {
      step.exits = head.truth === false;
      if (!step.visit.caller || errorIsFatal(step.visit.caller, state)) return;
      this.#leave(LEAVES.routine);
      this.#assume({ isSure: false });
    }
    if (effect === "exits") {
      const first = step.parts[1];
      step.exits = true;
      const fails = first && (first.expr.kind === "text" || first.expr.kind === "join" || first.truth === true);
      if (!fails) this.#leave(LEAVES.program);
    }
  }

  #inside(step: Step): void {
    const { expr } = step;
    const { kind } = expr;
    if (kind === "name") this.#name(step, expr);
    else if (kind === "call") this.#call(step, expr);
    else if (kind === "assign") this.#assignment(step, expr);
    else if (kind === "block") this.#block(step, expr);
    else if (kind === "branch") this.#branch(step, expr);
    else if (kind === "loop") this.#loop(step, expr);
    else if (kind === "try") this.#try(step, expr);
    else if (kind === "logic") this.#logic(step, expr);
    else if (kind === "exit") this.#exit(step, expr);
    else this.#operation(step, expr);
  }

  #operation(step: Step, expr: Expr): void {
    const { kind } = expr;
    for (const part of kind === "class" ? [...expr.bases, ...expr.body] : partsOf(expr))
      if (!this.#isOver(step)) this.#part(part, step);
    if (this.#isOver(step)) return;
    this.#callees(step);
    const first = step.parts[0];
    if (kind !== "test" && kind !== "variant") step.carries = Math.max(step.carries, mostCarried(step.parts));
    if (kind === "constant") step.truth = Boolean(expr.value);
    if (kind === "not" && first)
      [step.truth, step.byName] = [first.truth === undefined ? undefined : !first.truth, first.byName];
  }

  /** Applies the assumptions, and what the values show, to a step whose parts are done. */
  #conclude(step: Step): void {
    const { state, assumptions } = this;
    const { expr } = step;
    if (applyAssumptions(step, assumptions, state)) this.#namesDecided++;
    if (state.seen.macros.has(expr)) {
      this.#leave(LEAVES.routine);
      this.#assume({ isSure: false });
    }
    const givesEvent =
      step.entered.length > 0 &&
      expr.kind === "call" &&
      mostCarried(step.parts) === NONE &&
      has(state.valuesOf(expr), "event");
    step.isArrival = givesEvent || this.#reach.arrivals.has(expr);
    if (!step.isArrival) return;
    const afterEvent = state.seen.receives.get(expr) ?? "waits";
    const isBefore = assumptions.passedWaits?.has(expr) === true;
    this.#assume(assumptions.event ? { afterEvent, isSure: true, isBefore } : { afterEvent });
  }

  #walk(expr: Expr, parent: Step | undefined, visit: Visit, isUsed: boolean): Step {
    this.state.step();
    const { isSure, afterEvent, catches, conditions, chosenBy, isBefore } = this.#path;
    // biome-ignore format: one line for each kind of field
    const step: Step = {
      isSure, afterEvent, catches, conditions, chosenBy, isBefore,
      expr, visit, parent, isUsed, parts: [], entered: [], isSkipped: false, cell: undefined,
      sources: UNBOUND.sources, isExact: false, truth: undefined, byName: false, isDefault: false, carries: NONE, isArrival: false, exits: false, order: 0,
    };
    parent?.parts.push(step);
    this.#inside(step);
    const isBlocked = this.#isBlocked;
    const isNotable = this.#reach.notable.has(expr) || this.assumptions.decide;
    if (isNotable && !step.exits && !isBlocked) this.#conclude(step);
    if (!isBlocked) step.order = this.steps.push(step);
    return step;
  }
}

export function walk(state: State, assumptions: Assumptions): Trace {
  const { first, others, handlers } = state.entries;
  const walker = new Walk(state, assumptions);
  // Of several functions with one name, such as a `main` for each platform, any may be the one that runs.
  const isSure = ({ definition: { name } }: Routine): boolean =>
    name === "" || first.filter(({ definition }) => definition.name === name).length === 1;
  const visits = [
    ...first.map((routine) => walker.enter(routine, { isSure: isSure(routine) })),
    ...others.map((routine) => walker.enter(routine, { isSure: false })),
    ...(assumptions.event ? handlers : []).map((routine) => walker.enter(routine, { afterEvent: "waits" })),
  ];
  return { steps: walker.steps, visits, isComplete: walker.isComplete };
}
