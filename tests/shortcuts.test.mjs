// Each shortcut for speed gives what the long way gives.
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Validator } from "@cfworker/json-schema";
import { parser as python } from "@lezer/python";
import { parser as rust } from "@lezer/rust";
import fc from "fast-check";
import { parseEvents } from "js-yaml";
import { describe, expect, test } from "vitest";
import { internals } from "./support/internals.mjs";
import { CAMPAIGN, errorsOf, folder, HOME, run, tabletop, textOf } from "./support/project.mjs";

const GREENHOUSE = join(HOME, "examples", "greenhouse");

test("a plain word gives the events of the unpatched YAML parser", () => {
  // The patch leaves the package's CommonJS build alone.
  const stock = createRequire(import.meta.url)("js-yaml");
  const piece = fc.constantFrom(
    ...["pump", "valve/flow", "./run.py", "7", "rate: 5\n", "  rate: 5\n", "tank:\n", "- ", "? ", ": ", ":", ", "],
    ...["\n", "\r\n", "\n ", "\n   ", " ", "\t", " # note", "[", "]", "{", "}", "&tank ", "!!str ", "...", "---"],
  );
  const fieldsOf = ({ type, start, valueStart, valueEnd, anchorStart, tagStart, style }) =>
    [type, start, valueStart, valueEnd, anchorStart, tagStart, style].join();
  const eventsOf = (parse, text) => {
    try {
      return parse(text, {}).map(fieldsOf);
    } catch {
      return undefined;
    }
  };
  const texts = fc.sample(fc.array(piece, { maxLength: 8 }), { seed: 5, numRuns: 20_000 }).map((each) => each.join(""));
  const valid = texts.filter((text) => eventsOf(stock.parseEvents, text));
  expect(valid.length).toBeGreaterThan(4000);
  const differs = (text) => `${eventsOf(parseEvents, text)}` !== `${eventsOf(stock.parseEvents, text)}`;
  expect(valid.filter(differs)).toEqual([]);
});

test.each([
  ["python", python, /\.py$/],
  ["rust", rust, /\.rs$/],
])("remembered actions give the trees of the unpatched %s parser", (language, parser, ending) => {
  const stock = createRequire(import.meta.url)(`@lezer/${language}`).parser;
  const sources = readdirSync(GREENHOUSE, { recursive: true }).filter((name) => ending.test(name));
  const texts = sources.map((name) => textOf(GREENHOUSE, name));
  // With a gap in it, a text also takes the parser through its recovery from errors.
  const broken = texts.flatMap((text) =>
    [3, 5, 7].map((part) => text.slice(0, text.length / part) + text.slice(text.length / part + 9)),
  );
  expect(parser.onlyActions).toBeDefined();
  expect(stock.onlyActions).toBeUndefined();
  expect(texts).not.toEqual([]);
  for (const text of [...texts, ...broken]) expect(`${parser.parse(text)}`).toBe(`${stock.parse(text)}`);
});

test("`LOG=parse` in the environment prints nothing into a report", () => {
  const validate = (env) => run(["validate", "--json", "."], { cwd: GREENHOUSE, env }).stdout;
  const usual = validate({});
  expect(validate({ LOG: "parse" })).toBe(usual);
  expect(usual).toContain("INPUT_UNHANDLED");
});

describe("the quick test of a manifest", () => {
  const key = fc.constantFrom("rate", "mode", "constructor");
  const scalar = fc.constantFrom(null, true, "", "on", "😀😀", 0, 2, 2.5, Number.POSITIVE_INFINITY);
  const type = fc.constantFrom("null", "boolean", "string", "number", "integer", "array", "object");
  const bound = fc.integer({ min: 0, max: 3 });
  const { data, schema } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 2 },
      scalar,
      fc.array(tie("data"), { maxLength: 3 }),
      fc.dictionary(key, tie("data")).map((table) => Object.assign(Object.create(null), table)),
    ),
    part: fc.oneof({ maxDepth: 2 }, fc.boolean(), tie("schema")),
    schema: fc
      .array(
        fc.oneof(
          fc.tuple(fc.constant("type"), fc.oneof(type, fc.array(type, { maxLength: 2 }))),
          fc.tuple(fc.constantFrom("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), bound),
          fc.tuple(fc.constantFrom("minLength", "maxLength", "minItems", "maxItems"), bound),
          fc.tuple(fc.constant("enum"), fc.array(scalar, { maxLength: 3 })),
          fc.tuple(fc.constant("pattern"), fc.constantFrom("^o", "^..$")),
          fc.tuple(fc.constant("required"), fc.array(key, { maxLength: 2 })),
          fc.tuple(fc.constantFrom("items", "additionalProperties", "not"), tie("part")),
          fc.tuple(fc.constant("properties"), fc.dictionary(key, tie("part"))),
          fc.tuple(fc.constant("oneOf"), fc.array(fc.record({ type, maxLength: bound }), { maxLength: 3 })),
        ),
        { maxLength: 3 },
      )
      .map(Object.fromEntries),
  }));

  test("clears only what the validator accepts", () => {
    const cases = fc.sample(fc.record({ schema, data }), { seed: 6, numRuns: 8000 });
    const cleared = cases.filter((each) => internals.quickTestFor(each.schema)(each.data));
    expect(cleared.length).toBeGreaterThan(2000);
    expect(cleared.filter((each) => !new Validator(each.schema, "2020-12").validate(each.data).valid)).toEqual([]);
  });

  test.each([
    [{ not: { required: ["nickname"] } }, []],
    [{ not: { required: ["source"] } }, ["GRAPH_INVALID"]],
    [{ properties: { id: { $ref: "#/$defs/short" } }, $defs: { short: { maxLength: 2 } } }, ["GRAPH_INVALID"]],
    [{ properties: { id: { oneOf: [{ type: "string" }, { type: "array", pattern: "[" }] } } }, ["GRAPH_INVALID"]],
    [{ properties: { "\udc00": true } }, ["GRAPH_INVALID"]],
  ])("leaves %j to the validator", (rules, errors) => {
    const root = tabletop({ "registry/schema/capability.schema.json": JSON.stringify(rules) });
    const report = run(["validate", "--json", "graphs/expert_t0.yaml"], { cwd: root }).json();
    expect(errorsOf(report)).toEqual(errors);
  });
});

test.each([
  [["flow.yml", "campaign.json"]],
  [["flow.yml", "--json", "absent.yml"]],
  [["--json"]],
  [["empty"]],
  [[""]],
  [[]],
])("`validate` with %j acts as it does through the parser of flags", (words) => {
  const cwd = folder({ "flow.yml": "nodes: [{id: a, pth: dynamic}]\n", "campaign.json": CAMPAIGN, "empty/notes": "" });
  const outcome = (args) => {
    const { status, stdout, stderr } = run(["validate", ...args], { cwd });
    return { status, stdout, stderr };
  };
  expect(outcome(words)).toEqual(outcome([...words, "--"]));
  expect(outcome(words).status).toBeGreaterThan(0);
});
