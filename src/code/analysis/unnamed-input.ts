// Follows an input whose name the code never tests for, to see whether anything is done with it all the same.
import { type Expr, type ExprOf, lastName, partsOf } from "../syntax";
import type { Entries } from "./entries";
import { isForOtherProgram } from "./evaluate";
import { givesReceiver } from "./methods";
import {
  DATA,
  ENVELOPE,
  endsInExit,
  fieldOfEvent,
  holdsEvent,
  merge,
  NONE,
  type Outcome,
  PLAIN,
  typeTruth,
} from "./outcome";
import { visitAll } from "./scopes";
import { placeOf, type State } from "./state";
import { type Cell, dependsOnId, has, isId, NOTHING, type Routine, type Values } from "./values";

const MAX_CALL_DEPTH = 30;
/** A call with such a name acts, even where its result is used. */
const ACTS =
  /^(try_|blocking_)?(send|write|put|push|append|insert|publish|post|set|add|update|store|save|emit|log|record|process|handle|execute|dispatch)/;

/** The routine that is being walked, and what holds at the present place in it. */
interface Context {
  readonly routine: Routine;
  readonly returns: Outcome[];
  /** A wrapper that passes events on does its general work for every input, and what it calls even more so. */
  readonly relay: "no" | "yes" | "helper";
  /** Only inputs with other names get here. */
  isDefault: boolean;
  /** Every input gets here. */
  isSure: boolean;
}

export class UnnamedInput {
  acceptsAny = false;
  open: string | undefined;
  #nameTests = 0;
  #actions = 0;
  #receives = 0;
  /** A default branch did some work. That may yet turn out to prepare another test of the name. */
  #isPending = false;
  #depth = 0;
  readonly #held = new Map<Cell, Outcome>();
  readonly #walked = new Map<Routine, Map<string, { outcome: Outcome; nameTests: number; actions: number }>>();

  constructor(
    readonly state: State,
    { first, handlers, others }: Entries,
  ) {
    for (const routine of [...first, ...others])
      this.#routine(routine, { relay: "no", isDefault: false, isSure: false });
    for (const routine of handlers) this.#routine(routine, { relay: "no", isDefault: false, isSure: true });
    this.open ??= state.seen.openInputs;
    if (this.#nameTests === 0 && this.open === undefined) this.acceptsAny = true;
  }

  #values(expr: Expr): Values {
    return this.state.seen.valuesAt.get(expr) ?? NOTHING;
  }

  #routine(routine: Routine, from: Pick<Context, "relay" | "isDefault" | "isSure">): Outcome {
    const isRelay = has(routine.yields?.items.values ?? NOTHING, "event");
    const relay = isRelay ? "yes" : from.relay === "no" ? "no" : "helper";
    const key = [
      relay,
      from.isDefault,
      from.isSure,
      routine.parameters.map((cell) => this.#held.get(cell)?.carries),
    ].join();
    const known = this.#walked.get(routine) ?? new Map();
    this.#walked.set(routine, known);
    const before = known.get(key);
    if (before) {
      this.#nameTests += before.nameTests;
      this.#actions += before.actions;
      return before.outcome;
    }
    if (this.#depth > MAX_CALL_DEPTH) {
      this.open ??= "its calls are nested too deeply";
      return PLAIN;
    }
    known.set(key, { outcome: PLAIN, nameTests: 0, actions: 0 });
    const [nameTests, actions] = [this.#nameTests, this.#actions];
    const context: Context = { routine, returns: [], relay, isDefault: from.isDefault, isSure: from.isSure };
    this.#depth++;
    const end = this.#walk(routine.definition.body, context, false);
    this.#depth--;
    const results = end.exits ? context.returns : [...context.returns, { ...PLAIN, truth: false }];
    const outcome = { ...merge(results), byName: this.#nameTests > nameTests };
    const decided = outcome.byName && !routine.yields ? outcome : { carries: outcome.carries };
    known.set(key, { outcome: decided, nameTests: this.#nameTests - nameTests, actions: this.#actions - actions });
    return decided;
  }

  /** The code does something here. `usesInput`: with the input, so that the place does not matter. */
  #act(context: Context, usesInput: boolean): void {
    if (context.relay === "helper") return;
    this.#actions++;
    if (usesInput) this.acceptsAny = true;
    else if (context.isDefault && context.relay === "no") this.#isPending = true;
  }

  #doubt(reason: string, at: Expr, { routine }: Context): void {
    this.open ??= `${reason} (${placeOf(routine.file, at)})`;
  }

  /** Runs `walk` as code for the other inputs. */
  #asDefault(context: Context, walk: () => Outcome): Outcome {
    if (context.isDefault) return walk();
    context.isDefault = true;
    const outcome = walk();
    context.isDefault = false;
    this.acceptsAny ||= this.#isPending;
    this.#isPending = false;
    return outcome;
  }

  #block(body: readonly Expr[], from: number, context: Context, isUsed: boolean): Outcome {
    let outcome = PLAIN;
    for (let index = from; index < body.length && !outcome.exits; index++) {
      const isLast = index === body.length - 1;
      if (outcome.filters && !context.isDefault)
        return this.#asDefault(context, () => this.#block(body, index, context, isUsed));
      outcome = this.#walk(body[index] as Expr, context, isUsed && isLast);
    }
    return outcome;
  }

  #condition(test: Expr, context: Context): Outcome {
    const outcome = this.#walk(test, context, true);
    if (outcome.truth === undefined && has(this.#values(test), "fromId") && context.relay !== "helper")
      this.#doubt("it decides by something that it computes from an input's name", test, context);
    return outcome;
  }

  #branch({ arms }: ExprOf<"branch">, context: Context, isUsed: boolean): Outcome {
    const taken: Outcome[] = [];
    const wasSure = context.isSure;
    let [byName, filters, isCertain, isComplete] = [false, false, true, false];
    for (const { test, body } of arms) {
      if (isForOtherProgram(test, { state: this.state, routine: context.routine })) continue;
      if (test && this.state.seen.failedTests.has(test)) continue;
      const condition = test ? this.#condition(test, context) : { ...PLAIN, truth: true };
      byName ||= condition.byName === true;
      if (condition.truth === false) {
        filters ||= condition.byName === true && endsInExit(body);
        continue;
      }
      isCertain &&= condition.truth === true;
      context.isSure &&= isCertain;
      const walk = (): Outcome => this.#walk(body, context, isUsed);
      taken.push(byName ? this.#asDefault(context, walk) : walk());
      isComplete = condition.truth === true;
      if (isComplete) break;
    }
    if (!isCertain) context.isSure = wasSure && !taken.some(({ exits }) => exits);
    const results = taken.filter(({ exits }) => !exits);
    const value = merge(isComplete ? results : [...results, PLAIN]);
    const exits = isComplete && results.length === 0;
    return {
      ...value,
      truth: byName ? value.truth : undefined,
      byName: byName && value.truth !== undefined,
      exits,
      filters,
    };
  }

  #loop({ head, body }: ExprOf<"loop">, context: Context): Outcome {
    const [nameTests, actions, receives, wasSure] = [this.#nameTests, this.#actions, this.#receives, context.isSure];
    context.isSure = false;
    if (this.#walk(head, context, true).truth !== false) this.#walk(body, context, false);
    const isEventLoop = this.#receives > receives;
    // This loop works for each input, and never asks which it is.
    if (isEventLoop && this.#nameTests === nameTests && this.#actions > actions && context.relay === "no")
      this.acceptsAny = true;
    this.#receives = receives;
    context.isSure = wasSure;
    return PLAIN;
  }

  #assignment(expr: ExprOf<"assign">, context: Context): Outcome {
    const { target, value } = expr;
    const outcome = this.#walk(value, context, true);
    const cell = target.kind === "name" ? this.state.cells.get(target) : undefined;
    if (cell) {
      const carries = Math.max(outcome.carries, this.#held.get(cell)?.carries ?? NONE);
      const isDecided = cell.writers?.size === 1 || context.isSure;
      this.#held.set(cell, isDecided && outcome.byName ? { carries, truth: outcome.truth, byName: true } : { carries });
      const isReset = value.kind === "constant" && !value.value;
      const isAlias = this.#values(value).some(({ kind }) => kind === "event" || kind === "id");
      if (!expr.declares && !isReset && !isAlias) this.#act(context, false);
    } else {
      const key = target.kind === "index" ? this.#walk(target.key, context, true).carries : NONE;
      const isFollowed = has(this.#values(value), "event") && key === NONE;
      if (!isFollowed) this.#act(context, outcome.carries === DATA || key > NONE);
    }
    return { carries: outcome.carries, truth: outcome.truth, byName: outcome.byName };
  }

  #call(expr: ExprOf<"call">, context: Context, isUsed: boolean): Outcome {
    const { seen } = this.state;
    const { callee } = expr;
    const name = lastName(callee);
    const effect = seen.effects.get(expr);
    const isWrapper = callee.kind === "member" && givesReceiver(name);
    const target = this.#walk(callee.kind === "member" ? callee.of : callee, context, isUsed || !isWrapper);
    if (isWrapper && !seen.callees.has(expr)) return { ...target, exits: name === "?" && target.truth === false };
    const inner = effect === "logs" ? { ...context, relay: "helper" as const } : context;
    const args = expr.args.map(({ value }) => {
      const outcome = this.#walk(value, inner, true);
      for (const cell of seen.parametersOf.get(value) ?? [])
        this.#held.set(cell, { carries: Math.max(outcome.carries, this.#held.get(cell)?.carries ?? NONE) });
      return outcome;
    });
    const given = Math.max(NONE, ...args.slice(0, 100).map(({ carries }) => carries));
    if (effect === "logs") {
      // To show the data of any input is a job, and no complaint.
      if (given === DATA && context.isDefault) this.#act(context, false);
      return PLAIN;
    }
    const hasEvent = expr.args.some(({ value }) => holdsEvent(this.#values(value)));
    // Metadata alone may come from an event that was kept earlier.
    const isPassedOn = given === DATA || expr.args.some(({ value }) => dependsOnId(this.#values(value)));
    if (seen.sends.has(expr)) this.#act(context, isPassedOn || (context.isSure && context.relay === "no"));
    else if (effect === "unknown" && hasEvent) this.#doubt("an event goes to code that was not read", expr, context);
    else if (effect === "stores") {
      if (!hasEvent || args.length > 1) this.#act(context, given > NONE);
    } else if (effect === "unknown" && (!isUsed || ACTS.test(name)))
      this.#act(context, given === DATA || (given > NONE && ACTS.test(name)));
    // `event_as_arrow_input(event, &array, &schema)` fills its other arguments.
    for (const { value } of name.startsWith("event_as_") ? expr.args.slice(1) : [])
      visitAll(value, (part) => {
        const cell = this.state.cells.get(part);
        if (cell) this.#held.set(cell, { carries: DATA });
      });
    const called = this.#callees(expr, context);
    if (called && !effect) return called;
    const key = expr.args[0]?.value;
    const isField = name === "get" && callee.kind === "member" && key && has(this.#values(callee.of), "event");
    const carries = isField
      ? fieldOfEvent(key)
      : name.startsWith("dora_read_data")
        ? DATA
        : Math.max(target.carries, given, called?.carries ?? NONE);
    if (/^(Some|Ok)$/.test(name)) return { carries, truth: name === "Some" ? true : args[0]?.truth };
    return { carries, truth: name === "Err" ? false : undefined };
  }

  #callees(expr: Expr, context: Context): Outcome | undefined {
    const routines = [...(this.state.seen.callees.get(expr) ?? [])];
    const from = { ...context, isSure: context.isSure && routines.length === 1 };
    return routines.length === 0 ? undefined : merge(routines.map((routine) => this.#routine(routine, from)));
  }

  #logic({ op, parts }: ExprOf<"logic">, context: Context): Outcome {
    let [carries, isKnown, byName] = [NONE, true, false];
    for (const part of parts) {
      const outcome = this.#condition(part, context);
      carries = Math.max(carries, outcome.carries);
      if (outcome.truth === (op === "or")) return { carries, truth: outcome.truth, byName: outcome.byName };
      isKnown &&= outcome.truth !== undefined;
      byName ||= outcome.byName === true;
    }
    // `id != "tick" and ready` picks the other inputs, though not each time.
    return { carries, truth: isKnown ? op === "and" : undefined, byName: byName && (isKnown || op === "and") };
  }

  #inside(expr: Expr, context: Context, isUsed: boolean): Outcome {
    switch (expr.kind) {
      case "constant":
        return { carries: NONE, truth: Boolean(expr.value) };
      case "name":
        return this.#held.get(this.state.cells.get(expr) as Cell) ?? PLAIN;
      case "block":
        return this.#block(expr.body, 0, context, isUsed);
      case "branch":
        return this.#branch(expr, context, isUsed);
      case "loop":
        return this.#loop(expr, context);
      case "assign":
        return this.#assignment(expr, context);
      case "call":
        return this.#call(expr, context, isUsed);
      case "logic":
        return this.#logic(expr, context);
      case "not": {
        const { carries, truth, byName } = this.#condition(expr.of, context);
        return { carries, truth: truth === undefined ? undefined : !truth, byName };
      }
      case "try": {
        const outcome = this.#walk(expr.body, context, isUsed);
        const handled = expr.handlers.map((handler) =>
          this.#walk(handler, { ...context, isDefault: false, isSure: false }, false),
        );
        return { ...outcome, exits: outcome.exits === true && handled.every(({ exits }) => exits) };
      }
      case "exit": {
        const inner = expr.how === "raise" ? { ...context, relay: "helper" as const } : context;
        const outcome = expr.value ? this.#walk(expr.value, inner, true) : { ...PLAIN, truth: false };
        if (expr.how === "return" && !outcome.exits) context.returns.push(outcome);
        return { ...PLAIN, exits: true };
      }
      default: {
        let carries = NONE;
        for (const part of partsOf(expr)) carries = Math.max(carries, this.#walk(part, context, true).carries);
        carries = Math.max(carries, this.#callees(expr, context)?.carries ?? NONE);
        if ((expr.kind === "member" || expr.kind === "index") && has(this.#values(expr.of), "event"))
          return { carries: fieldOfEvent(expr.kind === "index" ? expr.key : expr) };
        return {
          carries: expr.kind === "test" || expr.kind === "variant" ? NONE : carries,
          truth: typeTruth(expr, (part) => this.#values(part)),
        };
      }
    }
  }

  /** `isUsed`: something takes the value, so that a call need not be there for its effect. */
  #walk(expr: Expr, context: Context, isUsed: boolean): Outcome {
    const { seen } = this.state;
    this.state.step();
    const outcome = this.#inside(expr, context, isUsed);
    const values = this.#values(expr);
    const test = context.relay === "helper" ? undefined : seen.idTests.get(expr);
    if (test?.isOpen) this.#doubt("it compares an input's name with something that it computes", expr, context);
    if (test && context.relay === "no") this.#nameTests++;
    if (test) this.#isPending = false;
    if (test && !test.isOpen) {
      const hasFallback = expr.kind === "call" && expr.args.length > 1;
      return hasFallback
        ? PLAIN
        : { carries: NONE, truth: false, byName: true, exits: expr.kind === "index" && this.state.language !== "c" };
    }
    const mayGiveEvent = expr.kind === "each" || (expr.kind === "call" && seen.callees.has(expr));
    if (seen.receives.has(expr) || (mayGiveEvent && has(values, "event"))) {
      this.#receives++;
      context.isSure = seen.receives.get(expr) !== "polls";
    }
    if (outcome.exits || outcome.truth !== undefined || outcome.filters) return outcome;
    if (values.length > 0 && values.every(({ kind }) => kind === "event") && expr.kind !== "each")
      return { carries: ENVELOPE, truth: true };
    return outcome.carries === NONE && (has(values, "event") || values.some(isId)) ? { carries: ENVELOPE } : outcome;
  }
}
