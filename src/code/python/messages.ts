// What pyarrow, NumPy and Python's built-ins make and demand. `npm run check:pyarrow` compares this with the real ones.
import { type ArrowType, isNumber, NUMBER_TYPES, type Payload } from "../messages/facts";
import {
  anyOf,
  array,
  COMPARES,
  copies,
  gives,
  indexesMetadata,
  input,
  listOf,
  literalsOf,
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

const NUMBER = NUMBER_TYPES.join("|");
const COMMON_NAMES: [string, ArrowType][] = [
  ...NUMBER_TYPES.map((type): [string, ArrowType] => [type, type]),
  ["bool", "bool"],
  ["bool_", "bool"],
  ["double", "float64"],
];
const ARROW_NAMES = new Map<string | undefined, ArrowType>([
  ...COMMON_NAMES,
  ["float", "float32"],
  ["string", "string"],
  ["utf8", "string"],
  ["large_string", "large_string"],
  ["large_utf8", "large_string"],
  ["binary", "binary"],
  ["large_binary", "large_binary"],
  ["null", "null"],
  ["list_", "list"],
]);
/** The size of NumPy's `int` depends on the platform. */
const NUMPY_NAMES = new Map<string | undefined, ArrowType>([
  ...COMMON_NAMES,
  ["float", "float64"],
  ["single", "float32"],
  ["int", "number"],
]);

const lastName = (path: string): string => path.slice(path.lastIndexOf(".") + 1);
const typeShape = (type: ArrowType | undefined): Shapes => type && [{ kind: "type", payload: { type } }];
const ndarray = (type: ArrowType, isFlat: boolean): Shape[] => [{ kind: "ndarray", type, isFlat }];
const isNone = (shape: Shape): boolean => shape.kind === "scalar" && shape.type === "null";

/** A type that is given as an object or by its name. */
function withType(given: Shapes, names: typeof ARROW_NAMES, make: (payload: Payload) => Shapes): Shapes {
  return mapShapes(given, (shape) => {
    const type = names.get(textIn([shape]));
    return shape.kind === "type" ? make(shape.payload) : type && make({ type });
  });
}

/** The type that pyarrow infers for a list of these. Where one item is known, the others must be of its kind. */
function inferred(items: readonly Shapes[], operation: Operation): Shapes {
  const typeOf = (shape: Shape): ArrowType | undefined =>
    shape.kind === "scalar"
      ? shape.type
      : shape.kind === "table"
        ? "struct"
        : /^(sequence|ndarray)$/.test(shape.kind)
          ? "list"
          : undefined;
  const shapes = items.flatMap((item) => item ?? []).filter((shape) => !isNone(shape));
  const types = new Set(shapes.map(typeOf));
  const [first, second] = types;
  const isComplete = items.every((item) => item !== undefined);
  if (shapes.length === 0) return isComplete ? array({ type: "null", isEmpty: items.length === 0 }) : undefined;
  if (types.has(undefined) || !first) return undefined;
  if (first === "struct" && !second) {
    const keys = shapes.map((shape) => operation.keysOf(shape));
    const isKnown = isComplete && keys.every((each) => each !== undefined);
    return array({ type: "struct", fields: isKnown ? [...new Set(keys.flat())] : undefined });
  }
  if (items.length === 1 || (isComplete && !second)) return anyOf([...types].map((type) => type && array({ type })));
  if (![...types].every((type) => type && isNumber(type))) return second ? undefined : array({ type: first });
  const hasFloat = items.some((item) => item?.every((shape) => typeOf(shape) === "float64"));
  return array({ type: isComplete && hasFloat ? "float64" : "number" });
}

const makesArray: Rule = (operation) => {
  const values = operation.argument(0, "obj");
  const isEmpty = sole(values, "sequence")?.items.length === 0;
  if (operation.has(1, "type"))
    return withType(operation.argument(1, "type"), ARROW_NAMES, (payload) => array({ ...payload, isEmpty }));
  return mapShapes(values, (shape) => {
    if (shape.kind === "sequence") return inferred(shape.items, operation);
    if (shape.kind === "ndarray") return array({ type: shape.type });
    return shape.kind === "array" || (shape.kind === "input" && shape.part === "array") ? [shape] : undefined;
  });
};

function structOf(fields: Shapes, nameOf: (field: Shapes) => Shapes): Payload {
  const list = sole(fields, "sequence");
  const names = list?.isWhole ? list.items.map((field) => textIn(nameOf(field))) : undefined;
  return { type: "struct", fields: names?.every((name) => name !== undefined) ? names : undefined };
}

const makesStruct: Rule = (operation) => array(structOf(operation.argument(1, "names"), (name) => name));

const structType: Rule = (operation) => [
  { kind: "type", payload: structOf(operation.argument(0, "fields"), (pair) => sole(pair, "sequence")?.items[0]) },
];

/** The dtype that NumPy infers, for numbers, booleans and texts. */
function dtypeOf(shapes: Shapes): ArrowType | undefined {
  const types = new Set(
    shapes?.flatMap((shape): (ArrowType | undefined)[] => {
      if (shape.kind === "sequence") return shape.items.length > 0 ? shape.items.map(dtypeOf) : ["float64"];
      if (shape.kind === "scalar") return [shape.type === "int64" ? "number" : shape.type];
      return [shape.kind === "ndarray" ? shape.type : undefined];
    }),
  );
  const [first, second] = types;
  if ((first === "bool" || first === "string") && !second) return first;
  return first && [...types].every((type) => type && isNumber(type)) ? (types.size > 1 ? "number" : first) : undefined;
}

/** `position` is that of `dtype`. Without one, `fallback` is the type, or the position of the argument that decides. */
const makesNdarray =
  (position: number, fallback: ArrowType | number = 0): Rule =>
  (operation) => {
    // The first argument is the items, or else the size.
    const first = operation.argument(0);
    const isFlat = !!(fallback === 0 ? sole(first, "sequence")?.items : [first])?.every((each) => sole(each, "scalar"));
    if (operation.has(position, "dtype"))
      return withType(operation.argument(position, "dtype"), NUMPY_NAMES, ({ type }) => ndarray(type, isFlat));
    const type = typeof fallback === "number" ? dtypeOf(operation.argument(fallback)) : fallback;
    return type && ndarray(type, isFlat);
  };

const isPart = ({ receiver }: Operation, ...parts: string[]): boolean =>
  receiver?.kind === "input" && parts.includes(receiver.part);

const indexes: Rule = (operation) => {
  const key = operation.argument(0);
  const field = textIn(key);
  if (isPart(operation, "array", "items", "ndarray") && typeof sole(key, "scalar")?.value === "number") {
    operation.demand({ kind: "item" });
    return isPart(operation, "ndarray") ? undefined : input("item");
  }
  if (isPart(operation, "item") && field !== undefined) operation.demand({ kind: "field", field });
  // `CHANNELS[metadata["encoding"]]`
  const entry = sole(key, "entry");
  const values = entry && operation.keysOf(operation.receiver);
  if (values) operation.demand({ kind: "value", key: entry.key, values });
  return partOfEvent(operation, field) ?? indexesMetadata(operation);
};

const gets: Rule = (operation) => {
  const key = operation.entryOf(operation.receiver, operation.argument(0));
  if (key === undefined) return partOfEvent(operation, textIn(operation.argument(0)));
  return [{ kind: "entry", key, mayBeMissing: !operation.has(1) }];
};

const takesField: Rule = (operation) => {
  const field = textIn(operation.argument(0));
  if (isPart(operation, "array") && field !== undefined) operation.demand({ kind: "field", field });
  return undefined;
};

const toNumpy: Rule = (operation) => {
  const isZeroCopy =
    !operation.has(0, "zero_copy_only") || literalsOf(operation.argument(0, "zero_copy_only"))?.every(Boolean);
  if (isPart(operation, "array") && isZeroCopy) operation.demand({ kind: "type", type: "number" });
  return isPart(operation, "array") ? input("ndarray") : undefined;
};

const toList: Rule = (operation) => {
  const { receiver } = operation;
  if (isPart(operation, "array")) return input("items");
  if (receiver?.kind !== "ndarray" || !receiver.isFlat) return undefined;
  return listOf(
    scalar(receiver.type.startsWith("float") ? "float64" : receiver.type.includes("int") ? "int64" : receiver.type),
  );
};

const GIVES_TEXT = "lower|upper|casefold|capitalize|title|[lr]?strip|join|replace|remove(prefix|suffix)";

/** Only texts and byte strings have these methods. */
const stringMethod: Rule = (operation) => {
  const { receiver, name } = operation;
  if (isPart(operation, "item")) operation.demand({ kind: "text" });
  if (name === "encode") return receiver?.kind === "scalar" ? scalar("binary") : undefined;
  return receiver?.kind === "scalar" && new RegExp(`^(${GIVES_TEXT})$`).test(name) ? scalar(receiver.type) : undefined;
};

const loadsJson: Rule = (operation) => {
  if (sole(operation.argument(0), "input")?.part === "item") operation.demand({ kind: "text" });
  return undefined;
};

const flattens: Rule = ({ receiver, name }) =>
  receiver?.kind === "ndarray"
    ? ndarray(receiver.type, true)
    : !receiver && name === "ravel"
      ? ndarray("number", true)
      : undefined;

/** Python's own numbers are `int64` and `float64`. They leave the type of an array of floats as it is. */
function arithmetic(op: string, left: Shape, right: Shape | undefined): Shapes {
  // An operator of NumPy's works on each item, on whichever side its array is.
  if (right?.kind === "ndarray" && left.kind !== "ndarray") return arithmetic(op, right, left);
  const isOne = (shape: Shape | undefined) =>
    shape?.kind === "scalar" || (shape?.kind === "input" && shape.part === "item");
  if (COMPARES.test(op)) return isOne(left) && isOne(right) ? scalar("bool") : undefined;
  if (left.kind === "sequence") {
    const items = op === "+" ? (right?.kind === "sequence" ? right.items : [undefined]) : [];
    return op === "+" || op === "*"
      ? [{ kind: "sequence", items: [...left.items, ...items].slice(0, 64), isWhole: false }]
      : undefined;
  }
  if (left.kind !== "scalar" && left.kind !== "ndarray") return undefined;
  if (left.kind === "scalar" && /^(string|binary)$/.test(left.type))
    return /^[+*%]$/.test(op) ? scalar(left.type) : undefined;
  if (!isNumber(left.type) || !/^([-+*/%]|\/\/)$/.test(op)) return undefined;
  const other = right?.kind === "scalar" && isNumber(right.type) ? right : undefined;
  if (left.kind === "ndarray")
    return ndarray(
      left.type.startsWith("float") && other?.value !== undefined ? left.type : "number",
      left.isFlat && !!other,
    );
  if (!other) return undefined;
  if (![left, other].every(({ type }) => type === "int64" || type === "float64")) return scalar("number");
  return scalar(op === "/" || left.type === "float64" ? "float64" : other.type);
}

export const MESSAGES: MessageLibrary = {
  functions: rules(
    [/pyarrow\.array/, makesArray],
    [/pyarrow\.StructArray\.from_arrays/, makesStruct],
    [/pyarrow\.struct/, structType],
    // A field stands for the pair of its name and type.
    [/pyarrow\.field/, (operation) => [{ kind: "sequence", items: [operation.argument(0, "name")], isWhole: true }]],
    [/pyarrow\.binary/, (operation) => (operation.has(0, "length") ? undefined : typeShape("binary"))],
    [/pyarrow\.\w+/, ({ name }) => typeShape(ARROW_NAMES.get(lastName(name)))],
    [/numpy\.(array|asarray|ascontiguousarray)/, makesNdarray(1)],
    [/numpy\.(zeros|ones|empty|frombuffer)/, makesNdarray(1, "float64")],
    [/numpy\.full/, makesNdarray(2, 1)],
    [
      /numpy\.random\.(randn?|random)/,
      (operation) => (operation.has(0) ? ndarray("float64", false) : scalar("float64")),
    ],
    [
      /numpy\.random\.randint/,
      (operation) => (operation.has(2, "size") ? makesNdarray(3, "number")(operation) : undefined),
    ],
    [/range/, gives(listOf(scalar("int64")))],
    [/numpy\.linspace/, makesNdarray(5, "number")],
    [/numpy\.arange/, makesNdarray(3, "number")],
    [
      new RegExp(`numpy\\.(${NUMBER})`),
      (operation) => {
        const type = NUMPY_NAMES.get(lastName(operation.name));
        return (
          type &&
          mapShapes(operation.argument(0), ({ kind }) => (kind === "scalar" ? scalar(type) : ndarray(type, false)))
        );
      },
    ],
    [/int|len|time\.(time|monotonic|perf_counter)_ns|random\.(randint|randrange|getrandbits)/, gives(scalar("int64"))],
    [
      /float|time\.(time|monotonic|perf_counter)|random\.(random|gauss|uniform)|math\.(sin|cos|tan|atan2|sqrt|hypot|radians|degrees)/,
      gives(scalar("float64")),
    ],
    [/bool/, gives(scalar("bool"))],
    [/str|repr|json\.dumps/, gives(scalar("string"))],
    [/bytes|struct\.pack|pickle\.dumps/, gives(scalar("binary"))],
    [/json\.loads/, loadsJson],
    [/dict/, (operation) => operation.newTable()],
  ),
  methods: rules(
    [/\[\]/, indexes],
    [/get/, gets],
    [/pop/, (operation) => (operation.has(1) ? undefined : indexesMetadata(operation))],
    [/copy/, copies],
    [/as_py/, (operation) => (isPart(operation, "item") ? input("item") : undefined)],
    [/to_pylist|tolist/, toList],
    [/field/, takesField],
    [/to_numpy/, toNumpy],
    [
      new RegExp(`${GIVES_TEXT}|r?(split|partition|find)|splitlines|(starts|ends)with|is(digit|alpha)|(en|de)code`),
      stringMethod,
    ],
    [
      /astype/,
      (operation) => {
        const isFlat = operation.receiver?.kind === "ndarray" && operation.receiver.isFlat;
        return withType(operation.argument(0, "dtype"), NUMPY_NAMES, ({ type }) => ndarray(type, isFlat));
      },
    ],
    [/ravel|flatten/, flattens],
    [
      /reshape|squeeze|transpose|#slice/,
      ({ receiver }) => (receiver?.kind === "ndarray" ? ndarray(receiver.type, false) : undefined),
    ],
    [
      /cast/,
      (operation) =>
        operation.receiver?.kind === "array" || isPart(operation, "array")
          ? withType(operation.argument(0), ARROW_NAMES, array)
          : undefined,
    ],
    [/tobytes/, gives(scalar("binary"))],
  ),
  fields: rules(),
  isStaticallyTyped: false,
  number: (isFloat) => (isFloat ? "float64" : "int64"),
  arithmetic,
  named: (name) =>
    /^(numpy\.\w+|float|int|bool)$/.test(name) ? typeShape(NUMPY_NAMES.get(lastName(name))) : undefined,
  sent(send) {
    if (send.name !== "send_output") return undefined;
    // dora refuses None, and delivers bytes as an array of `uint8`.
    const given = send.argument(1, "data")?.filter((shape) => !isNone(shape));
    const data = mapShapes(given, (shape) =>
      shape.kind === "scalar" && shape.type === "binary"
        ? array({ type: "uint8", isEmpty: shape.value === "" })
        : [shape],
    );
    return { data, metadata: send.has(2, "metadata") ? send.argument(2, "metadata") : scalar("null") };
  },
};
