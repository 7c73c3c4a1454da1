import { expect, test } from "vitest";
import { inspectNode } from "../../../support/code.mjs";
import { inMemory } from "../../../support/internals.mjs";
import { inspectNodes, projectOf, py, rs, TIMER } from "../../../support/messages.mjs";
import { allCodesOf } from "../../../support/project.mjs";

const sender = (...sends) => [
  py(sends.map((each) => `node.send_output("out", ${each})`).join("\n")),
  { tick: TIMER },
  ["out"],
];
const mismatches = (nodes) => {
  const { report } = inspectNodes(nodes);
  expect(allCodesOf(report).filter((code) => code !== "MESSAGE_MISMATCH")).toEqual([]);
  return report.warnings;
};
/** The two halves of each finding: what is needed, and what is sent. */
const gist = (nodes) => mismatches(nodes).map(({ detail }) => detail.replace(/.* needs (.*), but .* sends/, "$1 /"));

const MANIFEST = { kind: "node", safety_class: "decision", eval: null, origin: "local" };
const ITEM = py("x = value[0]");
const NUMBERS = py("x = value.to_numpy()");
const TEXT = py("x = value[0].as_py().strip()");
const FIELD = py('x = value[0]["mass"]');
const WIDTH = py('x = metadata["width"]');
const UNIT = py('assert metadata["unit"] in ("g", "kg")');
const FLOATS = rs("let x: &[f32] = (&data).try_into()?;");
const ANY_NUMBERS = rs("let x = into_vec::<f32>(&data)?;");

test.each([
  [['pa.array([1]), {"w": 1}'], WIDTH, "the metadata key `width` / only `w`"],
  [["library.x()"], WIDTH, "the metadata key `width` / no metadata"],
  [['pa.array([1]), {"unit": "lb"}'], UNIT, "the metadata key `unit` to be `g` or `kg` / `lb`"],
  [["pa.array([])", "pa.array([], pa.int8())"], ITEM, "at least one item / an empty array"],
  [['pa.array([{"weight": 1}])'], FIELD, "a struct with the field `mass` / `struct<weight>`"],
  [["pa.array(library.x().ravel())"], FIELD, "a struct with the field `mass` / numbers"],
  [["pa.array([True])", 'pa.array(["a"])'], NUMBERS, "numbers / `bool | string`"],
  [['b"hello"'], TEXT, "text / `uint8`"],
  [["pa.array([0.5])", "pa.array([], pa.float32())"], FLOATS, "`float32` / `float64`"],
  [['pa.array(["1"])'], ANY_NUMBERS, "numbers / `string`"],
  [['pa.array(["a"], pa.large_string())'], rs("let x = String::try_from(&data)?;"), "`string` / `large_string`"],
])("reported: %j", (sends, reader, expected) =>
  expect(gist({ from: sender(...sends), to: [reader, { data: "from/out" }] })).toEqual([expected]),
);

test.each([
  [["pa.array([1])"], py('x = metadata["timestamp"], metadata["open_telemetry_context"]')],
  [["pa.array([1])", 'pa.array([1]), {"width": 1}'], WIDTH],
  [["pa.array([1])", "pa.array([1]), library.x()"], WIDTH],
  [['pa.array([1]), {"unit": os.getenv("UNIT", "lb")}'], UNIT],
  [['pa.array([1]), {"unit": "lb" if library.x() else "kg"}'], UNIT],
  [["pa.array([])", 'pa.array(["a"])'], TEXT],
  [['pa.array([b"a"])'], TEXT],
  [["pa.array([True])", "library.x()"], NUMBERS],
  [['pa.array([{"weight": 1}, {"mass": 1}])'], FIELD],
  [["pa.array(library.x().ravel())"], FLOATS],
  [["pa.array((library.x() > 0).ravel())"], rs("let x = data.as_boolean();")],
  [["pa.array([1])"], ANY_NUMBERS],
])("not reported: %j", (sends, reader) =>
  expect(gist({ from: sender(...sends), to: [reader, { data: "from/out" }] })).toEqual([]),
);

test.each([
  [ITEM, "at least one item / an empty array"],
  [NUMBERS, "numbers / an empty array"],
  [WIDTH, "the metadata key `width` / no metadata"],
  [ANY_NUMBERS, "numbers / an empty array"],
])("a timer has no item and no key (%#)", (reader, expected) =>
  expect(gist({ to: [reader, { data: TIMER }] })).toEqual([expected]),
);

test("a message is followed through the nodes that pass it on, with the keys that they add", () => {
  const relay = (code, source) => [py(`${code}\nnode.send_output("out", value, metadata)`), { data: source }, ["out"]];
  const through = (code, reader) =>
    gist({
      from: sender('pa.array([0.5]), {"w": 1}'),
      first: relay(code, "from/out"),
      second: relay("pass", "first/out"),
      to: [reader, { data: "second/out" }],
    });
  expect(through('metadata["h"] = 1', WIDTH)).toEqual(["the metadata key `width` / only `h` and `w`"]);
  expect(through('metadata["width"] = metadata["w"]', WIDTH)).toEqual([]);
  expect(through("metadata.update(library.x())", WIDTH)).toEqual([]);
  expect(through("pass", FLOATS)).toEqual(["`float32` / `float64`"]);
  expect(through("value = value.cast(pa.float32())", FLOATS)).toEqual([]);
});

test("a relay sends what any of its inputs has, in a loop too, and nothing known of an unknown source", () => {
  const relay = py('node.send_output("out", value, metadata)');
  const withSecond = (source) =>
    gist({
      from: sender("pa.array([1])"),
      wide: sender('pa.array([1]), {"width": 1}'),
      manual: [undefined, {}, ["out"]],
      relay: [relay, { a: "from/out", b: source }, ["out"]],
      to: [WIDTH, { data: "relay/out" }],
    }).length;
  expect(["wide/out", "manual/out", "relay/out", TIMER].map(withSecond)).toEqual([0, 0, 1, 1]);
});

test("a node that sends under its input's name keeps the inputs apart", () => {
  const found = mismatches({
    texts: sender('pa.array(["a"])'),
    numbers: sender("pa.array([1])"),
    echo: [py("node.send_output(name, value, metadata)"), { a: "texts/out", b: "numbers/out" }, ["a", "b"]],
    to: [TEXT, { a: "echo/a", b: "echo/b" }],
  });
  expect(found.map(({ edge }) => edge)).toEqual(["echo/b -> to/b"]);
});

test("it stands on the input, shows both ends, and only suggests the outputs that fit", () => {
  const [finding, ...others] = mismatches({
    doubles: sender("pa.array([0.5])"),
    singles: sender("pa.array([0.5], pa.float32())"),
    unknown: sender("library.x()"),
    to: [FLOATS, { data: "doubles/out" }],
  });
  expect([others, finding.fix, finding.edge]).toEqual([[], undefined, "doubles/out -> to/data"]);
  expect(finding.related.map(({ message, location }) => `${message}: ${location.file}`)).toEqual([
    "sent here: doubles.py",
    "read here: to/src/main.rs",
  ]);
  expect(finding.suggestions.map(({ edits }) => edits[0].text)).toEqual(["singles/out"]);
});

test("a package's command is read like a script, whatever its block for `__main__` does", () => {
  const main = `from dora import Node
def main():
    for event in Node():
        if event["type"] == "INPUT":
            print(event["value"][0])
if __name__ == "__main__":
    main()
`;
  const { report } = inMemory({
    "graphvet.toml": "",
    "flow.yml": `nodes: [{id: to, build: pip install -e viewer, path: show, inputs: {data: ${TIMER}}}]`,
    "viewer/pyproject.toml": '[project]\nname = "show"\nversion = "1"\nscripts = {show = "show.main:main"}\n',
    "viewer/show/__init__.py": "",
    "viewer/show/main.py": main,
  });
  expect(allCodesOf(report)).toEqual(["MESSAGE_MISMATCH"]);
});

test.each([
  ["number", "MESSAGE_MISMATCH"],
  ["text", "SCHEMA_MISMATCH"],
])("with manifests, where the output's schema is %s, one rule reports it", (schema, code) => {
  const manifest = (id, inputs, outputs) =>
    JSON.stringify({ ...MANIFEST, id, source: `${id}.py`, provides: [id], inputs, outputs });
  const { report } = inMemory({
    ...projectOf({ from: sender('pa.array(["a"])'), to: [NUMBERS, { data: "from/out" }] }),
    "registry/schema/schemas.toml": ["number", "text", "timer_tick"]
      .map((name) => `[${name}]\narrow = "unknown"\nshape = "unknown"\n`)
      .join(""),
    "registry/manifests/from.yaml": manifest(
      "from",
      { tick: { schema: "timer_tick", rate_hz: 10 } },
      { out: { schema } },
    ),
    "registry/manifests/to.yaml": manifest("to", { data: { schema: "number", rate_hz: 10 } }, {}),
  });
  expect(allCodesOf(report)).toEqual([code]);
});

test("a Rust operator has needs too", () => {
  const code = `register_operator!(Meter);
#[derive(Default)]
struct Meter;
impl DoraOperator for Meter {
    fn on_event(&mut self, event: &Event, _: &mut DoraOutputSender) -> Result<DoraStatus, String> {
        if let Event::Input { data, .. } = event {
            u64::try_from(data).map_err(|error| format!("{error}"))?;
        }
        Ok(DoraStatus::Continue)
    }
}`;
  expect(allCodesOf(inspectNode("rs", code, { isOperator: true }).report)).toEqual(["MESSAGE_MISMATCH"]);
});

test("a send that several calls reach is shown once", () => {
  const code = py('emit("a")\nemit("b")', 'def emit(text):\n    node.send_output("out", pa.array([text]))');
  const [finding] = mismatches({
    from: [code, { tick: TIMER }, ["out"]],
    to: [py("x = value.to_numpy()"), { data: "from/out" }],
  });
  expect(finding.related.map(({ message }) => message)).toEqual(["sent here", "read here"]);
});

test("the sends of a node that passes messages on are shown in one order, whichever output is asked about first", () => {
  const body =
    'if name == "data":\n    node.send_output("out", value)\nelse:\n    node.send_output("out", pa.array(["b"]))';
  const nodes = { from: sender('pa.array(["a"])'), mid: [py(body), { data: "from/out", tick: TIMER }, ["out"]] };
  const to = [NUMBERS, { data: "mid/out" }];
  const places = (more) => mismatches({ ...nodes, ...more, to }).at(-1).related;
  expect(places({})).toHaveLength(3);
  expect(places({ earlier: [NUMBERS, { data: "from/out" }] })).toEqual(places({}));
});
