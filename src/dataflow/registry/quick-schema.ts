// Loading and running the JSON Schema validator is slow, and nearly every manifest is valid. This test knows only the
// usual keywords, and can only clear a manifest: each finding comes from the validator.
import type { Data } from "../../source/data";
import { isTable } from "./essentials";

type Test = (data: Data) => boolean;
type Table = Readonly<Record<string, Data>>;
/** Gives nothing for a value that the keyword cannot have, or that is left to the validator. */
type Keyword = (value: Data, schema: Table) => Test | undefined;

const PASSES: Test = () => true;
/** The validator refuses a schema with such a name. */
const HALF_A_PAIR = /[\uD800-\uDFFF]/u;

function compiled(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern, "u");
  } catch {
    return undefined;
  }
}

function typeOf(data: Data): string {
  return data === null ? "null" : Array.isArray(data) ? "array" : typeof data;
}

function testsFor(schemas: readonly Data[]): Test[] | undefined {
  const tests = schemas.map(testFor);
  return tests.every((test) => test !== undefined) ? tests : undefined;
}

function limit(measure: (data: Data) => number | undefined, holds: (size: number, bound: number) => boolean): Keyword {
  return (bound) => {
    if (typeof bound !== "number") return undefined;
    return (data) => {
      const size = measure(data);
      return size === undefined || holds(size, bound);
    };
  };
}

const asNumber = (data: Data) => (typeof data === "number" ? data : undefined);
const characters = (data: Data) => (typeof data === "string" ? [...data].length : undefined);
const itemCount = (data: Data) => (Array.isArray(data) ? data.length : undefined);
const atLeast = (size: number, bound: number): boolean => size >= bound;
const atMost = (size: number, bound: number): boolean => size <= bound;
const note: Keyword = (text) => (typeof text === "string" ? PASSES : undefined);

const KEYWORDS = new Map<string, Keyword>(
  Object.entries({
    $schema: note,
    $comment: note,
    title: note,
    description: note,
    default: () => PASSES,
    minimum: limit(asNumber, atLeast),
    maximum: limit(asNumber, atMost),
    exclusiveMinimum: limit(asNumber, (size, bound) => size > bound),
    minLength: limit(characters, atLeast),
    maxLength: limit(characters, atMost),
    minItems: limit(itemCount, atLeast),
    maxItems: limit(itemCount, atMost),
    type(type) {
      const types = Array.isArray(type) ? type : [type];
      return (data) => types.includes(typeOf(data)) || (Number.isInteger(data) && types.includes("integer"));
    },
    enum: (values) => (Array.isArray(values) ? (data) => values.includes(data) : undefined),
    pattern(source) {
      const pattern = typeof source === "string" ? compiled(source) : undefined;
      return pattern && ((data) => typeof data !== "string" || pattern.test(data));
    },
    required(keys) {
      if (!Array.isArray(keys)) return undefined;
      return (data) => !isTable(data) || keys.every((key) => typeof key === "string" && key in data);
    },
    items(schema) {
      const test = testFor(schema);
      return test && ((data) => !Array.isArray(data) || data.every(test));
    },
    properties(schemas) {
      if (!isTable(schemas) || Object.keys(schemas).some((key) => HALF_A_PAIR.test(key))) return undefined;
      const tests = testsFor(Object.values(schemas));
      if (!tests) return undefined;
      const byKey = new Map(Object.keys(schemas).map((key, index) => [key, tests[index]]));
      return (data) => !isTable(data) || Object.keys(data).every((key) => byKey.get(key)?.(data[key] as Data) ?? true);
    },
    additionalProperties(schema, { properties }) {
      const test = testFor(schema);
      const named = new Set(isTable(properties) ? Object.keys(properties) : []);
      return (
        test &&
        ((data) => !isTable(data) || Object.keys(data).every((key) => named.has(key) || test(data[key] as Data)))
      );
    },
    // Only where each choice has a type of its own, so that at most one can hold.
    oneOf(schemas) {
      if (!Array.isArray(schemas)) return undefined;
      const types = schemas.map((each) => (isTable(each) ? each.type : undefined));
      const areApart = types.every(
        (type, at) => typeof type === "string" && type !== "integer" && types.indexOf(type) === at,
      );
      const tests = areApart ? testsFor(schemas) : undefined;
      return tests && ((data) => tests.some((test) => test(data)));
    },
  } satisfies Record<string, Keyword>),
);

function testFor(schema: Data): Test | undefined {
  if (typeof schema === "boolean") return () => schema;
  if (!isTable(schema)) return undefined;
  const tests: Test[] = [];
  for (const [name, value] of Object.entries(schema)) {
    const test = KEYWORDS.get(name)?.(value, schema);
    if (!test) return undefined;
    if (test !== PASSES) tests.push(test);
  }
  return (data) => tests.every((test) => test(data));
}

/** True only for data that the validator accepts too. `data` must come from `toData`. */
export function quickTestFor(schema: Table): Test {
  const { $id, ...rest } = schema;
  const isUsualId = $id === undefined || (typeof $id === "string" && !$id.includes("#") && URL.canParse($id));
  return (isUsualId && testFor(rest)) || (() => false);
}
