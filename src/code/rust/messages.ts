// What dora's conversions and Arrow's arrays make and demand. The source is `libraries/arrow-convert` in dora.
import { type ArrowType, type Demand, isNumber, NUMBER_TYPES } from "../messages/facts";
import {
  array,
  COMPARES,
  copies,
  gives,
  indexesMetadata,
  input,
  listOf,
  type MessageLibrary,
  mapShapes,
  type Operation,
  partOfEvent,
  type Rule,
  rules,
  type Shape,
  type Shapes,
  scalar,
  sole,
  textIn,
} from "../messages/shapes";

const SCALARS = new Map<string | undefined, ArrowType>([
  ...NUMBER_TYPES.map((type): [string, ArrowType] => [type.replace(/(?<=.)[a-z]+/, ""), type]),
  ["bool", "bool"],
  ["str", "string"],
  ["String", "string"],
]);

/** By the start of their names, in lower case: `Float32Array`, `Float32Type`. */
const ARRAYS = new Map<string | undefined, ArrowType>([
  ...NUMBER_TYPES.map((type): [string, ArrowType] => [type, type]),
  ["boolean", "bool"],
  ["string", "string"],
  ["largestring", "large_string"],
  ["binary", "binary"],
  ["largebinary", "large_binary"],
  ["struct", "struct"],
  ["list", "list"],
  ["null", "null"],
]);

/** A type without references, lifetimes, spaces and modules. */
const bare = (type: string): string =>
  type
    .replace(/&|'\w+|\bmut\b|\s/g, "")
    .replace(/\b[a-z_]\w*::/g, "")
    .replace("::<", "<");

const arrayTypeIn = (text: string): ArrowType | undefined =>
  ARRAYS.get(/\b(?!Primitive)([A-Z]\w+?)(Array|Type)\b/.exec(text)?.[1]?.toLowerCase());

function named(written: string): Shapes {
  // An option and a result are not told apart from what they hold.
  const type = bare(written).replace(/^(?:Option|Result)<(\w+<\w+>|[^<>,]+)(,.*)?>$/, "$1");
  if (written === "()") return array({ type: "null", isEmpty: true });
  const own = SCALARS.get(type);
  const item = SCALARS.get(/^(?:Vec<|\[)(\w+)[>\];]/.exec(type)?.[1]);
  const arrow = /^\w+Array$/.test(type) ? arrayTypeIn(type) : undefined;
  return (own && scalar(own)) ?? (item && listOf(scalar(item))) ?? (arrow && array({ type: arrow }));
}

/** `IntoArrow`. What was `None` at first holds something else by the time it is sent. */
function intoArrow(shape: Shape): Shapes {
  if (shape.kind === "scalar")
    return shape.type === "null" ? undefined : array({ type: shape.type === "binary" ? "uint8" : shape.type });
  if (shape.kind !== "sequence") return shape.kind === "array" || shape.kind === "input" ? [shape] : undefined;
  const types = shape.items
    .flatMap((item) => item ?? [])
    .flatMap((item) => (item.kind === "scalar" ? [item.type] : []));
  const type = types.find((each) => each !== "number") ?? types[0];
  return type && array({ type });
}

const isData = (shapes: Shapes): boolean => sole(shapes, "input")?.part === "array";
const receiverOf = ({ receiver }: Operation): Shapes => receiver && [receiver];
const attempt = (value: Shapes, ...demands: Demand[]): Shapes => [{ kind: "attempt", demands, value }];

/** `TryFrom` never casts, and a single value must be the array's one item. */
function converts(data: Shapes, target: string): Shapes {
  const value = isData(data) ? named(target) : undefined;
  const one = sole(value, "scalar");
  const item = sole(sole(value, "sequence")?.items[0], "scalar");
  if (one) return attempt(value, { kind: "type", type: one.type }, { kind: "item" });
  return item && isNumber(item.type) ? attempt(value, { kind: "type", type: item.type }) : undefined;
}

const tryFrom: Rule = (operation) => {
  const written = (operation.generics || operation.name).replace(/(::|\.)try_from$/, "");
  const target = /^<(.*)>$/.exec(written)?.[1] ?? written.replaceAll(".", "::");
  return converts(operation.argument(0), /TryFrom$/.test(target) ? operation.statedType() : target);
};

const intoVec: Rule = (operation) => {
  const item = SCALARS.get(/<(\w+)>$/.exec(operation.generics)?.[1]);
  return isData(operation.argument(0))
    ? attempt(item && listOf(scalar(item)), { kind: "type", type: "number" })
    : undefined;
};

/** `as_primitive::<T>()` and the function `as_primitive_array` panic. `as_primitive_opt::<T>()` gives an option. */
const downcasts: Rule = (operation) => {
  const { name, generics, receiver } = operation;
  const kind = /\bas_(string|boolean|struct)/.exec(name)?.[1];
  const isLarge = kind === "string" && !!receiver && !/<i32>$/.test(generics);
  const stated = /<[^<]*(<.*)?>$/.exec(generics)?.[0] ?? operation.statedType();
  const type = kind ? (isLarge ? undefined : ARRAYS.get(kind)) : arrayTypeIn(stated);
  if (!type || !isData(name.endsWith("_array") ? operation.argument(0) : receiverOf(operation))) return undefined;
  if (/^downcast|_opt$/.test(name)) return attempt(input("array"), { kind: "type", type });
  operation.demand({ kind: "type", type });
  return input("array");
};

const takesColumn: Rule = (operation) => {
  const field = textIn(operation.argument(0));
  return isData(receiverOf(operation)) && field ? attempt(undefined, { kind: "field", field }) : undefined;
};

const takesValue: Rule = (operation) => {
  if (isData(receiverOf(operation)) && operation.has(0)) operation.demand({ kind: "item" });
  return undefined;
};

function looksUp(operation: Operation, table: Shapes, position: number): Shapes {
  const key = operation.entryOf(sole(table, "table"), operation.argument(position));
  return key === undefined ? undefined : attempt([{ kind: "entry", key, mayBeMissing: false }], { kind: "key", key });
}

const unwraps: Rule = (operation) => {
  const { receiver } = operation;
  if (receiver?.kind !== "attempt") return receiverOf(operation);
  operation.demand(...receiver.demands);
  return receiver.value;
};

/** A text stays itself, and so does a part of the metadata. */
const toText: Rule = (operation) => {
  const { receiver, name } = operation;
  const isKept =
    receiver && (receiver.kind === "scalar" ? receiver.type === "string" : /^(entry|attempt)$/.test(receiver.kind));
  return isKept ? [receiver] : name === "to_string" ? scalar("string") : undefined;
};

const wraps: Rule = (operation) =>
  mapShapes(operation.argument(0), (shape) => (shape.kind === "attempt" ? undefined : [shape]));

function arithmetic(op: string, left: Shape, right: Shape | undefined): Shapes {
  if (COMPARES.test(op)) return scalar("bool");
  // `[item; count]`
  if (left.kind === "sequence") return op === "*" ? [{ ...left, isWhole: false }] : undefined;
  if (left.kind !== "scalar" || !/^[-+*/%]$/.test(op)) return undefined;
  return left.type === "number" ? (right?.kind === "scalar" ? scalar(right.type) : undefined) : scalar(left.type);
}

export const MESSAGES: MessageLibrary = {
  functions: rules(
    [/.*\.try_from/, tryFrom],
    [/(.*\.)?into_vec/, intoVec],
    [/(.*\.)?as_(primitive|string|boolean|struct)_array/, downcasts],
    [/(.*\.)?get_(string|integer|bool)_param/, (operation) => looksUp(operation, operation.argument(0), 1)],
    [/(.*\.)?(MetadataParameters|BTreeMap|Default)\.(new|default|from)/, (operation) => operation.newTable()],
    [
      /(.*\.)?\w+Array\.(from|from_iter|from_iter_values|from_vec|new)/,
      ({ name, generics }) => {
        const type = arrayTypeIn(generics || name);
        return type && array({ type });
      },
    ],
    [/(.*\.)?Vec\.(new|with_capacity)/, ({ generics }) => named(generics.replace(/::\w+$/, ""))],
    [/(.*\.)?(Parameter\.(String|Integer|Bool)|(String|DataId)\.from|Arc\.new)|Ok/, wraps],
    [/(.*\.)?serde_json\.to_string/, gives(scalar("string"))],
    [/(.*\.)?serde_json\.to_vec/, gives(listOf(scalar("uint8")))],
  ),
  methods: rules(
    [/\?|unwrap|expect/, unwraps],
    [
      /(with_)?context|wrap_err(_with)?|map_err|ok|ok_or(_else)?|cloned|copied/,
      (operation) => (operation.receiver?.kind === "table" ? undefined : receiverOf(operation)),
    ],
    [
      /map|and_then/,
      ({ receiver }) => (receiver?.kind === "attempt" ? attempt(undefined, ...receiver.demands) : undefined),
    ],
    [/try_into/, (operation) => converts(receiverOf(operation), operation.statedType())],
    [/downcast_ref|as_(primitive|string|boolean|struct)(_opt)?/, downcasts],
    [/as_any|as_array|as_ref/, receiverOf],
    [/clone|to_owned|to_vec/, copies],
    [/to_string|as_str|into/, toText],
    [/as_bytes|into_bytes/, ({ receiver }) => (receiver?.kind === "scalar" ? listOf(scalar("uint8")) : undefined)],
    [/collect/, ({ generics }) => named(/::<(.*)>$/.exec(generics)?.[1] ?? "")],
    [/into_arrow/, ({ receiver }) => receiver && intoArrow(receiver)],
    [/get/, (operation) => looksUp(operation, receiverOf(operation), 0)],
    [/column_by_name/, takesColumn],
    [/value/, takesValue],
    // `data.0` is the array inside dora's wrapper.
    [/\[\]/, (operation) => (isData(receiverOf(operation)) ? input("array") : indexesMetadata(operation))],
  ),
  fields: rules(
    [/data|metadata/, (operation) => partOfEvent(operation, operation.name)],
    [/parameters/, (operation) => (operation.receiver?.kind === "table" ? receiverOf(operation) : undefined)],
  ),
  isStaticallyTyped: true,
  setters: /^(insert|replace|get_or_insert\w*|clone_from|\w+_assign)$/,
  // The compiler infers the type of a literal from how it is used.
  number: () => "number",
  arithmetic,
  named,
  sent(send) {
    if (send.name === "send") return { data: mapShapes(send.argument(1), intoArrow), metadata: undefined };
    if (!/^send_output(_bytes|_raw)?$/.test(send.name)) return undefined;
    const data = send.name === "send_output" ? mapShapes(send.argument(2), intoArrow) : array({ type: "uint8" });
    return { data, metadata: send.argument(1) };
  },
};
