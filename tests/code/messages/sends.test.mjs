// What a node sends on the output `out`. A `?` is unknown.
import { expect, test } from "vitest";
import { operator, py, rs, script, sentBy } from "../../support/messages.mjs";

const CALLBACK = (code) => `def on_change(v):\n    ${code}\nlibrary.subscribe(on_change)`;

// Each row is the data, its type, and the code before the loop.
test.each([
  ["pa.array([1, 2.5])", "float64"],
  ["pa.array([1.0, library.x()])", "number"],
  ["pa.array([1 if library.x() else 0.5])", "float64 | int64"],
  ["pa.array([library.x() or 0])", "?"],
  ["pa.array([1j])", "?"],
  ["pa.array([0.0] * 6)", "float64"],
  ["pa.array([float(x) for x in library.x()])", "float64"],
  ["pa.array(library.x(), type=KIND)", "float32", "KIND = pa.float32()"],
  ["pa.array([1.0], type=library.x())", "?"],
  ["pa.array(library.x().ravel())", "number"],
  ["pa.array(library.x().astype(np.uint8).ravel())", "uint8"],
  ["pa.array(np.zeros((2, 2), dtype=bool).ravel())", "bool"],
  ['pa.array(np.array(["a"]).ravel())', "string"],
  ["pa.array(2 * np.zeros(3, np.float32)[:2])", "float32"],
  ["pa.array(np.zeros(3, np.float32) + np.zeros(3))", "number"],
  ["pa.array([1, 2] * np.zeros(2))", "number"],
  ['pa.array([f"{library.x()} m"])', "string"],
  ['pa.array([b"%d" % 3])', "binary"],
  ["json.dumps({}).encode()", "uint8"],
  ['pa.array([{"a": 1, "b": library.x()}])', "struct<a, b>"],
  ['pa.array([{"a": 1, **library.x()}])', "struct"],
  ["pa.array(rows)", "struct<a, b>", 'rows = [{"a": 1}]\nrows[0]["b"] = 2'],
  ["pa.array(rows)", "struct<a>", 'rows = []\nfor x in library.x():\n    rows.append({"a": x})'],
  ["pa.array(rows)", "struct<a, b>", 'rows = []\nrows.append({"a": 1})\nrows[0]["b"] = 2'],
  ['pa.array(library.x(), pa.struct([("a", pa.int8()), pa.field("b", pa.int8())]))', "struct<a, b>"],
  ["pa.array(xs)", "float64", "xs = [0]\nxs.append(time.time())"],
  ["pa.array(xs)", "?", `xs = [0]\n${CALLBACK("xs.append(v)")}`],
  ["pa.array(np.zeros(3, np.float32).tolist())", "float64"],
  ["pa.array(np.zeros((3, 3)).tolist())", "?"],
  ["pa.array([value[0].as_py() > 3])", "bool"],
  ["pa.array([library.x() > 3])", "?"],
  ["pa.array([])", "empty"],
  ["pa.array(xs)", "?", "xs = []\nlibrary.fill(xs)"],
  ["pa.array(xs)", "?", "xs = []\nxs[:] = library.x()"],
  ["pa.array(xs)", "?", "xs = [0] * 3\nxs[0] = 0.5"],
  ["pa.array(xs)", "?", "xs = [0]\nys = xs\nys += [0.5]"],
  ["pa.array([x])", "?", `x = 0\n${CALLBACK("global x\n    x = v")}`],
  ["pa.array([s.x])", "?", "class S:\n    x = 0\ns = S()\nlibrary.fill(s)"],
  ["make()", "float32", "def make():\n    return pa.array([1], pa.float32())"],
  ["make()", "?", "@library.wrap\ndef make():\n    return pa.array([1], pa.float32())"],
])("Python data: %s", (data, type, before) =>
  expect(sentBy(py(`node.send_output("out", ${data})`, before))).toBe(`${type} {}`),
);

// Each row makes the metadata `m`.
test.each([
  ['m = dict(a=1)\nif library.x():\n    m["b"] = 1', "a, b"],
  ['m = {}\nm.update(a=1)\nm.update({"b": 1})', "a, b"],
  ['m = {}\nfor k in ("a", "b"):\n    m[k] = 1', "a, b"],
  ['m = {}\nm["a"], m["b"] = 1, 2', "a, b"],
  ['m = {}\nsame = m\nsame |= {"a": 1}', "a"],
  ["m = {}\nfill(m)", "a", 'def fill(t):\n    t["a"] = 1'],
  ['m = {**BASE, "b": 1} | {"c": 1}', "a, b, c", 'BASE = {"a": 1}'],
  ['m = BASE\nif name == "unwired":\n    BASE["b"] = 1', "a, b", 'BASE = {"a": 1}'],
  ["m = BASE", "a, b", `BASE = {"a": 1}\n${CALLBACK('BASE["b"] = v')}`],
  ['m = metadata\nevent["metadata"]["a"] = 1', "a"],
  ["m = {}\nprint(m, json.dumps(m), len(m))", ""],
  ["m = {}\nm.update(library.x())", "?"],
  ['m = {}\nm[f"a{library.x()}"] = 1', "?"],
  ["m = {}\nlibrary.fill(m)", "?"],
  ["m = {**library.x()}", "?"],
  ["m = last\nlast = metadata", "?", "last = {}"],
])("Python metadata: %j", (code, keys, before) =>
  expect(sentBy(py(`${code}\nnode.send_output("out", pa.array([1]), m)`, before))).toBe(`int64 {${keys}}`),
);

const PUBLISH = "def publish(n, d, m=None):\n    node.send_output(n, pa.array(d), m or {})";
const send = (data, metadata = "{}", output = "out") => `node.send_output("${output}", pa.array(${data}), ${metadata})`;

test.each([
  ["keywords", 'node.send_output(metadata={"a": 1}, data=pa.array([1]), output_id="out")', "int64 {a}"],
  ["each call of a helper apart", 'publish("out", [1])\npublish("other", ["a"], {"b": 1})', "int64 {}", PUBLISH],
  ["an empty send beside another", `${send("[]", '{"a": 1}')}\n${send("[1]")}`, "int64 {}"],
  ["a send for an unwired input", `if name == "tick":\n    ${send("[1]")}\nelse:\n    ${send('["a"]')}`, "int64 {}"],
  ["a key that is added later", `m = {"a": 1}\n${send("[1]", "m")}\nm["b"] = 1`, "int64 {a}"],
  ["a key that is there the next time", `${send("[1]", "m")}\nm["b"] = 1`, "int64 {a, b}", 'm = {"a": 1}'],
  ["a count that becomes a float", `${send("[n]")}\nn = n * 0.5`, "float64 | int64 {}", "n = 1"],
  ["a timer that is passed on", 'node.send_output("out", value, metadata)', "empty {}"],
  [
    "data that is None at first",
    'if d is not None:\n    node.send_output("out", d)\nd = pa.array([1])',
    "int64 {}",
    "d = None",
  ],
  ["a library's method of that name", 'library.publisher().send_output("out", pa.array([1]))', "? {?}"],
  ["spread arguments", 'node.send_output("out", *library.x())', "? {?}"],
  ["a node that a library gets", `${send("[1]")}\nlibrary.serve(node)`, "? {?}"],
  ["a computed name", `${send("[1]")}\nnode.send_output(library.x(), pa.array(["a"]))`, "? {?}"],
  ["a service request", 'node.send_service_request("out", pa.array([1]))', "? {?}"],
  [
    "metadata that `partial` binds",
    'emit("out", pa.array([1]))',
    "? {?}",
    'import functools\nemit = functools.partial(node.send_output, metadata={"a": 1})',
  ],
  [
    "a helper that calls itself",
    "retry(pa.array([1]))",
    "? {?}",
    'def retry(d):\n    node.send_output("out", d)\n    if library.x():\n        retry(pa.array(["a"]))',
  ],
])("Python: %s", (_, body, sent, before) => expect(sentBy(py(body, before))).toBe(sent));

test("a thread, and an operator", () => {
  const thread = `node = Node()\ndef work():\n    ${send("[0.5]", '{"a": 1}')}\nthreading.Thread(target=work).start()`;
  expect(sentBy(script(thread))).toBe("float64 {a}");
  expect(sentBy(operator('send_output("out", pa.array([0.5]), {"a": 1})'))).toBe("float64 {a}");
});

// Each row is the data, its type, the code before the loop, and the items above `main`.
test.each([
  ["1.5f32.into_arrow()", "float32"],
  ["1.5.into_arrow()", "number"],
  ["vec![0u8; 640].into_arrow()", "uint8"],
  ["vec![0.0; n].into_arrow()", "number", "let n: u32 = 3;"],
  ["x.into_arrow()", "float32", "let x: Vec<f32> = library::x();"],
  ["x.into_arrow()", "?", "let x = library::x();"],
  ["(library::x() as i16).into_arrow()", "int16"],
  ["library::x().collect::<Vec<f32>>().into_arrow()", "float32"],
  ['format!("{}", 1).into_arrow()', "string"],
  ['b"ab".to_vec().into_arrow()', "uint8"],
  ["serde_json::to_vec(&x)?.into_arrow()", "uint8"],
  ["x.into_arrow()", "float32", "let mut x = vec![]; x.push(1f32);"],
  ["().into_arrow()", "empty"],
  ["x.unwrap().into_arrow()", "?", "let mut x = None; library::fill(&mut x);"],
  ["arrow::array::UInt8Array::from(library::x())", "uint8"],
  ["PrimitiveArray::<Float32Type>::from(vec![1.0])", "float32"],
  ["make()?.into_arrow()", "float32", "", "fn make() -> Result<Vec<f32>> { library::x() }"],
])("Rust data: %s", (data, type, before, items) =>
  expect(sentBy(rs(`node.send_output(out.clone(), Default::default(), ${data})?;`, before, items))).toBe(`${type} {}`),
);

const EMPTY = "let mut m = MetadataParameters::default();";
const INSERT = 'm.insert("a".into(), Parameter::Integer(1));';
const fill = (body) => `fn fill(m: &mut MetadataParameters) { ${body} }`;

test.each([
  [`${EMPTY} ${INSERT}`, "a"],
  [`let mut m = metadata.parameters.clone(); ${INSERT}`, "a"],
  ['let m = BTreeMap::from([("a".to_string(), Parameter::Integer(1))]);', "a"],
  [`${EMPTY} fill(&mut m);`, "a", fill(INSERT)],
  [`${EMPTY} fill(&mut m);`, "?", fill("library::fill(m);")],
  [`${EMPTY} fill(&mut m);`, "?", fill("*m = library::x();")],
  [`${EMPTY} m.extend(library::x());`, "?"],
  [`${EMPTY} m.insert(REQUEST_ID.to_string(), Parameter::Integer(1));`, "?"],
  [`${EMPTY} put!(m, "a");`, "?"],
])("Rust metadata: %s", (code, keys, items) =>
  expect(sentBy(rs(`${code} node.send_output_bytes(out.clone(), m, 1, &[0])?;`, "", items))).toBe(`uint8 {${keys}}`),
);
