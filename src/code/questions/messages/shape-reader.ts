// The shape of each step's value, from where the trace says that it comes and from the language's table.
import { memoize } from "../../../source/memo";
import { type Cell, only, type Routine } from "../../analysis/values";
import type { Demand } from "../../messages/facts";
import {
  anyOf,
  input,
  mapShapes,
  type Operation,
  type Rule,
  type Shape,
  type ShapeOf,
  type Shapes,
  scalar,
  sole,
  textIn,
} from "../../messages/shapes";
import { isPattern } from "../../names";
import { type Expr, type ExprOf, lastName } from "../../syntax";
import type { Step } from "../../walk/step";
import type { Run } from "./run";
import { type Contents, type Reader, readTable, wasChanged } from "./tables";
import { variableAt } from "./variables";
import type { Walker } from "./walker";

/** How often the values of a variable that is computed from itself may grow, and how many such may be nested. */
const MAX_ROUNDS = 3;
const MAX_NESTED_VARIABLES = 3;
const MAX_NESTED_TABLES = 8;

const kept = (shapes: Shapes): Shapes =>
  shapes?.map((shape) => (shape.kind === "table" ? { ...shape, isKept: true } : shape));

export class ShapeReader implements Reader {
  readonly #shapes = new Map<Step, Shapes>();
  readonly #demands = new Map<Step, Demand[]>();
  #depth = 0;
  #usesAssumed = false;

  /**
   * With `whole`, this run is for one input, and `whole` reads the run in which any event may come. `assumed` holds
   * the variables whose values are being worked out.
   */
  constructor(
    readonly walker: Walker,
    readonly run: Run,
    readonly whole?: ShapeReader,
    readonly arrival: Step | undefined = undefined,
    readonly assumed: ReadonlyMap<Cell, Shapes> = new Map(),
  ) {}

  shapesOf(step: Step | undefined): Shapes {
    if (!step) return undefined;
    if (!this.#shapes.has(step)) {
      this.walker.state.step();
      this.#shapes.set(step, undefined);
      const shapes = this.#compute(step);
      const { parameters, definition } = step.visit.routine;
      const type = step.expr.type ?? (step.cell && definition.parameters[parameters.indexOf(step.cell)]?.type);
      this.#shapes.set(step, orStated(shapes, type ? this.walker.library.named(type) : undefined));
    }
    return this.#shapes.get(step);
  }

  /** What the input must be like for this step not to raise. */
  demandsOf(step: Step): readonly Demand[] {
    if (step.expr.kind === "index" ? step.expr.isPattern : step.expr.kind !== "call") return [];
    this.shapesOf(step);
    return this.#demands.get(step) ?? [];
  }

  contentsOf(table: ShapeOf<"table">, use: Step): Contents | undefined {
    const origin = table.origin as Step | undefined;
    if (origin && this.whole && (table.isKept || !origin.afterEvent)) {
      // A table that outlives the event may have been changed for any other input.
      const twin = this.whole.run.twinOf(origin);
      return twin && this.whole.contentsOf({ kind: "table", origin: twin, isKept: true }, use);
    }
    if (this.#depth > MAX_NESTED_TABLES) return undefined;
    this.walker.state.step(20);
    this.#depth++;
    const contents = readTable(table, use, this);
    this.#depth--;
    return contents;
  }

  /** All that a variable is ever given. */
  readonly everyValueOf = memoize((cell: Cell): Shapes => {
    const { walker, run, assumed } = this;
    const writers = [...(cell.writers ?? [])];
    if (cell.isParameter || writers.length === 0 || assumed.size >= MAX_NESTED_VARIABLES) return undefined;
    if (writers.some(([at]) => at.kind !== "assign")) return undefined;
    if (writers.filter(([, routine]) => !walker.isAlwaysEntered(routine)).length > 0) return undefined;
    const given = writers.flatMap(([at]) => run.stepsAt(at).map(({ parts }) => parts[0]));
    let known: Shapes = [];
    for (let round = 0; round < MAX_ROUNDS && known; round++) {
      const values: ShapeReader = new ShapeReader(
        walker,
        run,
        undefined,
        undefined,
        new Map([...assumed, [cell, known]]),
      );
      const options = given.map((step) => values.shapesOf(step));
      const typed = walker.library.isStaticallyTyped ? options.map(typeOf).find(Boolean) : undefined;
      const next = typed ?? kept(anyOf(options));
      if (typed || !values.#usesAssumed || next?.length === known.length) return next?.length ? next : undefined;
      known = next;
    }
    return undefined;
  });

  #variable(step: Step): Shapes {
    const { state } = this.walker;
    const cell = variableAt(step, state);
    const isEvent = step.visit.routine.parameters[1] === cell && state.entries.handlers.includes(step.visit.routine);
    if (isEvent && this.whole && !step.visit.caller && !cell?.writers) return input("event");
    if (!cell) return undefined;
    // Another variable may have been worked out from the assumed one, so any that is read counts.
    this.#usesAssumed = true;
    return this.assumed.has(cell) ? this.assumed.get(cell) : (this.whole ?? this).everyValueOf(cell);
  }

  /** What the first pass knows: a library's name, or a constant text of another module. */
  #settled({ expr }: Step): Shapes {
    const { state, library } = this.walker;
    const values = state.valuesOf(expr);
    const shapes = values.map((value) => {
      if (value.kind === "external") return library.named(value.path);
      return value.kind === "text" && !isPattern(value.text) && expr.kind !== "name"
        ? scalar("string", value.text)
        : undefined;
    });
    return shapes.length > 0 ? anyOf(shapes) : undefined;
  }

  #sources({ sources, isExact }: Step): Shapes {
    return isExact ? anyOf(sources.map((source) => this.shapesOf(source))) : undefined;
  }

  operation(step: Step, name: string, receiver: Shape | undefined, demands: Demand[] = []): Operation {
    const { expr, parts } = step;
    const args = expr.kind === "call" ? expr.args : expr.kind === "index" ? [{ value: expr.key }] : [];
    const isSpread = args.some((each) => "isSpread" in each && each.isSpread);
    const find = (position: number, keyword?: string): Step | undefined => {
      const keys = args.map((each) => ("key" in each && each.key?.kind === "text" ? each.key.value : undefined));
      const index =
        keyword !== undefined && keys.includes(keyword)
          ? keys.indexOf(keyword)
          : keys[position] === undefined
            ? position
            : -1;
      return index < 0 ? undefined : parts[index + 1];
    };
    return {
      name,
      receiver,
      generics: (expr.kind === "call" && expr.generics) || "",
      has: (position, keyword) => isSpread || !!find(position, keyword),
      argument: (position, keyword) => (isSpread ? undefined : this.shapesOf(find(position, keyword))),
      statedType: () => this.#statedType(step),
      demand: (...more) => demands.push(...more),
      newTable: () => [{ kind: "table", origin: step }],
      keysOf: (table) => this.keysOf(table, step),
      entryOf: (table, key) => this.entryOf(table, key, step),
    };
  }

  /** All the keys that a table may have. */
  keysOf(table: Shape | undefined, use: Step): string[] | undefined {
    const contents = table?.kind === "table" ? this.contentsOf(table, use) : undefined;
    return contents && !contents.forwards ? [...contents.entries.keys()] : undefined;
  }

  /** The key, if the table can have it only from the input's metadata. */
  entryOf(table: Shape | undefined, key: Shapes, use: Step): string | undefined {
    const name = textIn(key);
    const contents = table?.kind === "table" && name !== undefined ? this.contentsOf(table, use) : undefined;
    return contents?.forwards && !contents.entries.has(name as string) ? name : undefined;
  }

  #statedType(step: Step): string {
    let outer = step;
    const passesOn = ({ expr }: Step) =>
      /^(unwraps|keepsError|returnsError)$/.test(this.walker.state.seen.effects.get(expr) ?? "");
    while (!outer.expr.type && outer.parent?.parts[0] === outer && passesOn(outer.parent)) outer = outer.parent;
    return outer.expr.type ?? "";
  }

  #apply(step: Step, name: string, rule: Rule | undefined, receivers: Shapes): Shapes {
    if (!rule) return undefined;
    const demands: Demand[] = [];
    const results = (receivers ?? [undefined]).map((receiver) => rule(this.operation(step, name, receiver, demands)));
    if (results.length === 1) this.#demands.set(step, demands);
    return anyOf(results);
  }

  #call(step: Step, { callee }: ExprOf<"call">): Shapes {
    const { state, library } = this.walker;
    const [head] = step.parts;
    const callees = state.seen.callees.get(step.expr);
    if (!head) return undefined;
    if (
      callees &&
      !state.seen.effects.has(step.expr) &&
      (callee.kind !== "member" || !library.methods(callee.name) || !this.shapesOf(head))
    ) {
      if (step.isSkipped) for (const routine of callees) this.walker.enter(routine);
      const [routine, second] = callees;
      const stated = !second && routine?.definition.returns && library.named(routine.definition.returns);
      return orStated(this.#sources(step), stated || undefined);
    }
    const values = state.valuesOf(head.expr);
    const [external] = values.length === 1 ? only(values, "external") : [];
    if (external) {
      const path = callee.kind === "member" ? `${external.path}.${callee.name}` : external.path;
      return this.#apply(step, path, library.functions(path), undefined);
    }
    if (callee.kind !== "member" || only(values, "instance").length > 0) return undefined;
    const rule = library.methods(callee.name);
    return rule && this.#apply(step, callee.name, rule, this.shapesOf(head));
  }

  /** The items that one change adds to a list. */
  #appendedAt(at: Expr, routine: Routine): Shapes[] {
    const appends = at.kind === "call" && /^(append|push)$/.test(lastName(at.callee));
    const isPlain = appends && this.walker.state.seen.effects.get(at) === "stores";
    const steps = isPlain && this.walker.isAlwaysEntered(routine) ? this.run.stepsAt(at) : [];
    return steps.length > 0 ? steps.map(({ parts }) => kept(this.shapesOf(parts[1]))) : [undefined];
  }

  #collection(step: Step, { form, items }: ExprOf<"collection">): Shapes {
    if (form === "table") return [{ kind: "table", origin: step }];
    const { state, library } = this.walker;
    const changes = only(state.valuesOf(step.expr), "collection").flatMap((list) => [...list.changes]);
    // The item of a comprehension is a branch without an `else`.
    const parts = form === "list" ? step.parts.flatMap(({ sources }) => sources) : step.parts;
    const shapes = parts.map((part, index) => (items[index]?.isSpread ? undefined : this.shapesOf(part)));
    if (changes.length > 0) {
      const added = changes.flatMap(([at, routine]) => (this.whole ?? this).#appendedAt(at, routine));
      // Other changes may replace the first items too, though in a typed language not their type.
      const first = library.isStaticallyTyped || added.every(Boolean) ? shapes : [];
      return [{ kind: "sequence", items: [...first, ...added], isWhole: false }];
    }
    return [{ kind: "sequence", items: shapes, isWhole: form === "tuple" && !items.some(({ isSpread }) => isSpread) }];
  }

  #operator(step: Step, op: string): Shapes {
    const [left, right] = step.parts.map((part) => this.shapesOf(part));
    if (op === "|" && left?.every(({ kind }) => kind === "table")) return [{ kind: "table", origin: step }];
    const { arithmetic } = this.walker.library;
    return mapShapes(left, (one) => anyOf((right ?? [undefined]).map((other) => arithmetic(op, one, other))));
  }

  #compute(step: Step): Shapes {
    const { expr, parts } = step;
    const { state, library } = this.walker;
    if (state.seen.receives.has(expr)) return this.whole ? input("event") : undefined;
    switch (expr.kind) {
      case "text":
        return scalar(expr.isBytes ? "binary" : "string", expr.value);
      case "constant":
        if (expr.value === null) return scalar("null");
        return scalar(typeof expr.value === "boolean" ? "bool" : library.number(expr.isFloat === true), expr.value);
      case "name":
        return step.isExact ? this.#sources(step) : (this.#variable(step) ?? this.#settled(step));
      case "member": {
        const field = this.#apply(
          step,
          expr.name,
          library.fields(expr.name),
          library.fields(expr.name) && this.shapesOf(parts[0]),
        );
        return field ?? this.#settled(step) ?? this.#variable(step);
      }
      case "import":
        return this.#settled(step);
      case "index":
      case "each":
        return this.#item(step);
      case "call":
        return this.#call(step, expr);
      case "collection":
        return this.#collection(step, expr);
      case "join":
        return expr.op
          ? this.#operator(step, expr.op)
          : (this.#settled(step) ??
              scalar(parts[0]?.expr.kind === "text" && parts[0].expr.isBytes ? "binary" : "string"));
      case "other":
        return expr.op && parts.length === 2 ? this.#operator(step, expr.op) : undefined;
      case "test":
        return this.#operator(step, "==");
      case "block":
        // A cast to a type that is not known.
        return expr.type ? undefined : this.#sources(step);
      case "assign":
      case "branch":
      case "logic":
        return this.#sources(step);
      default:
        return undefined;
    }
  }

  #item(step: Step): Shapes {
    const { expr, parts } = step;
    const of = this.shapesOf(parts[0]);
    // An Arrow array cannot be changed.
    if ((sole(of, "input")?.part ?? "array") !== "array" && wasChanged(parts[0] as Step, this)) return undefined;
    if (expr.kind === "index" && of?.some(({ kind }) => kind !== "sequence"))
      return this.#apply(step, "[]", this.walker.library.methods("[]"), of);
    const position = expr.kind === "index" && expr.key.kind === "constant" ? expr.key.value : undefined;
    const items = mapShapes(of, (shape) => {
      if (shape.kind !== "sequence") return undefined;
      return shape.isWhole && typeof position === "number" ? shape.items.at(position) : anyOf(shape.items);
    });
    return items?.length === 0 && of?.length !== 0 ? undefined : items;
  }
}

/** A stated type adds nothing to a part of the input, nor to a literal of that type. */
function orStated(shapes: Shapes, stated: Shapes): Shapes {
  const type = sole(stated, "scalar")?.type;
  const isAsPrecise = (shape: Shape): boolean =>
    shape.kind === "scalar" ? shape.type === type : /^(input|entry|attempt)$/.test(shape.kind);
  return !stated || (shapes?.length && shapes.every(isAsPrecise)) ? shapes : stated;
}

/** The type of a value whose type the compiler need not infer. */
function typeOf(shapes: Shapes): Shapes {
  const [shape] = shapes ?? [];
  if (shape?.kind === "scalar") return /^(number|null)$/.test(shape.type) ? undefined : scalar(shape.type);
  return shape?.kind === "sequence" && shape.items.some(typeOf) ? [{ ...shape, isWhole: false }] : undefined;
}
