// What a node demands of each message on the input `data`.
import { describe, expect, test } from "vitest";
import { neededBy, operator, py, rs, script } from "../../support/messages.mjs";

/** Each row is the loop's body, its needs, and the code before the loop. */
const python = (title, rows) =>
  describe(title, () => test.each(rows)("%j", (body, needs, before) => expect(neededBy(py(body, before))).toBe(needs)));

const KEY = "key w";
const SIZE = 'def size(m):\n    return m["w"]\n';
const HANDLERS = `def a(e):\n    return e["metadata"]["w"]\ndef b(e):\n    return e["value"][0]\n`;

python("a metadata key", [
  ['x = metadata["w"]', KEY],
  ['x = event.get("metadata", {})["w"]', KEY],
  ["x = metadata[NAME]", KEY, 'NAME = "w"'],
  ["x = metadata[NAME]", KEY, 'NAME = None\nNAME = "w"'],
  ['x = {**metadata}["w"]', KEY],
  ['x = metadata.pop("w")', KEY],
  ['metadata["w"] += 1', KEY],
  ["print(f\"{metadata['w']}\")", KEY],
  ['assert "w" in metadata', KEY],
  ['if metadata.get("w") is None:\n    raise ValueError()', KEY],
  ['node.send_output("out", value, metadata)\nx = metadata["w"]', KEY],
  ['x = take(metadata, "w")', KEY, "def take(m, k):\n    return m[k]"],
  ["x = Frame(metadata)", KEY, 'class Frame:\n    def __init__(self, m):\n        self.w = m["w"]'],
  ['try:\n    x = metadata["w"]\nexcept KeyError:\n    raise ValueError()', KEY],
  ['if library.ready():\n    x = metadata["w"]\nelse:\n    x = -metadata["w"]', KEY],
]);

python("no key, where the code can do without", [
  ['x = metadata.get("w"), metadata.pop("h", 1)', ""],
  ["x = metadata[NAME]", "", 'NAME = os.getenv("NAME", "w")'],
  ['x = {"w": 1, **metadata}["w"]', ""],
  ['x = (DEFAULTS | metadata)["w"]', "", 'DEFAULTS = {"w": 1}'],
  ['metadata.setdefault("w", 1)\nx = event["metadata"]["w"]', ""],
  ['metadata |= {"w": 1}\nx = event["metadata"]["w"]', ""],
  ['fill(metadata)\nx = metadata["w"]', "", 'def fill(m):\n    m["w"] = 3'],
  ['library.fill(event)\nx = event["metadata"]["w"]', ""],
  ['seen.update(metadata)\nx = seen["w"]', "", "seen = {}"],
  ['if "w" not in metadata:\n    continue\nx = metadata["w"]', ""],
  ['if metadata.get("w") is False:\n    raise ValueError()', ""],
  ['try:\n    x = metadata["w"]\nexcept Exception as error:\n    print(error)', ""],
  ['with contextlib.suppress(KeyError):\n    x = metadata["w"]', "", "import contextlib"],
  ['match metadata:\n    case {"w": w}:\n        print(w)', ""],
  ["x = size(metadata)", "", `@library.safe\n${SIZE}`],
]);

python("no need under a condition that is not decided", [
  ['if DEBUG:\n    x = metadata["w"]', "", "DEBUG = True"],
  ['x = library.ok() or metadata["w"]', ""],
  ['x = [metadata["w"] for _ in library.items()]', ""],
  ['if library.done():\n    sys.exit(0)\nx = metadata["w"]', ""],
  ["library.later(lambda: size(metadata))", "", SIZE],
  ["threading.Thread(target=size, args=(metadata,)).start()", "", SIZE],
  ['if last is not None:\n    x = last["w"]\nlast = metadata', "", "last = None"],
]);

python("each input has its own needs", [
  ['if name == "other":\n    x = value[0]\nelse:\n    x = metadata["w"]', KEY],
  ['if "dat" in name:\n    x = metadata["w"]', KEY],
  ['match name:\n    case "other":\n        x = value[0]\n    case "data":\n        x = metadata["w"]', KEY],
  ["TABLE[name](event)", KEY, `${HANDLERS}TABLE = {"data": a, "other": b}`],
  ["handle = TABLE.get(name, b)\nhandle(event)", KEY, `${HANDLERS}TABLE = {"data": a}`],
  ["TABLE.get(name, print)(event)", "", `${HANDLERS}TABLE = {"other": a}`],
  ["TABLE[name](event)", "", `${HANDLERS}TABLE = {"data": a}\nlibrary.register(TABLE)`],
  ['if name != "data":\n    x = metadata["w"]', ""],
  ['if name.upper() == "DATA":\n    continue\nx = metadata["w"]', ""],
  ['if name == "other":\n    last = value\nelse:\n    x = last[0]', "", "last = [1]"],
]);

const ONE_OF = "key e, value e a,b";
const refuses = (test) => `if ${test}:\n    raise ValueError()`;

python("a metadata value", [
  ['e = metadata["e"]\nif e == "a":\n    n = 1\nelif e == "b":\n    n = 3\nelse:\n    raise ValueError(e)', ONE_OF],
  [refuses('metadata["e"] not in KNOWN'), ONE_OF, 'KNOWN = ("a", "b")'],
  [refuses('metadata["e"] not in KNOWN'), ONE_OF, 'KNOWN = {"a": 1, "b": 3}'],
  ['n = KNOWN[metadata["e"]]', ONE_OF, 'KNOWN = {"a": 1, "b": 3}'],
  ['match metadata["e"]:\n    case "a" | "b":\n        pass\n    case _:\n        raise ValueError()', ONE_OF],
  [refuses('metadata.get("e", "a") != "a"'), "value e a"],
  [refuses('metadata.get("e") not in (None, "a")'), ""],
  [refuses('metadata["e"] not in KNOWN'), "key e", 'KNOWN = ["a", "b"]\nKNOWN += library.more()'],
  [refuses('metadata["e"].lower() != "a"'), "key e"],
  [refuses('metadata["e"] not in ("a", os.getenv("E"))'), "key e"],
  [`if metadata["e"] == "x":\n    metadata["e"] = "a"\n${refuses('metadata["e"] != "a"')}`, "key e"],
  ['if metadata["e"] != "a":\n    continue', "key e"],
]);

python("the array", [
  ["x = value[-1].as_py()", "item"],
  ["x, y = value.to_pylist()", "item"],
  ["x = value.to_numpy(zero_copy_only=False)[0]", "item"],
  ['x = value[0]["f"].as_py()', "field f, item"],
  ['x = value.field("f")', "field f"],
  ['x = json.loads(value[0].as_py())["f"]', "item, text"],
  ['x = value[0].as_py().replace("a", "b")', "item, text"],
  ['x = value[0].as_py().startswith("a")', "item, text"],
  ["x = value.to_numpy().reshape(2, 2)", "type number"],
  ["x = value[0:1], len(value), np.asarray(value), json.loads(bytes(value))", ""],
  ["x = value[0] if len(value) else None", ""],
  ["x = value.to_numpy(False), value.to_numpy(**library.options())", ""],
  ["x = value.cast(pa.float32()).to_numpy(), value.values.to_numpy()", ""],
  ["x = str(value[0].as_py()).strip()", "item"],
  ['x = value[0].as_py()\nx.setdefault("f", 1)\ny = x["f"]', "item"],
  ['x = value[0].as_py()\nlibrary.fill(x)\ny = x["f"]', "item"],
  ['x = value[0].as_py()\nif isinstance(x, str):\n    x = json.loads(x)\ny = x["f"]', "item"],
  ["x = value.to_pylist()\nx.append(0)\ny = x[0]", ""],
  ['event["value"] = pa.array([1])\nx = event["value"][0]', ""],
  ["match value.to_pylist():\n    case [x]:\n        print(x)", ""],
]);

const LOOP = 'for event in node:\n    if event["type"] == "INPUT":\n        x = event["metadata"]["w"]\n';
const inside = (head, code) => `${head}\n    ${code.trimEnd().replaceAll("\n", "\n    ")}\n`;

test.each([
  [
    "`next` with a timeout",
    inside("while True:", LOOP.replace("for event in node:", "if event := node.next(1):")),
    KEY,
  ],
  [
    "a function that two places start",
    `${inside("def run():", LOOP)}if library.x():\n    run()\nelse:\n    run()`,
    KEY,
  ],
  ["a handler that ends the node", `${inside("try:", LOOP)}except Exception:\n    print("failed")`, KEY],
  ["a handler that waits again", inside("while True:", `${inside("try:", LOOP)}except KeyError:\n    pass`), ""],
  ["a first event that is read apart", 'x = node.next()["metadata"]["w"]\nfor event in node:\n    pass', ""],
  ["a filter before the loop", LOOP.replace("in node", 'in (e for e in node if e["id"] == "other")'), ""],
])("a Python loop: %s", (_, code, needs) => expect(neededBy(script(`node = Node()\n${code}`))).toBe(needs));

test("an operator", () => expect(neededBy(operator("self.x = value.to_numpy()"))).toBe("type number"));

const FLOATS = "type float32";
const READ = "fn read(d: &ArrowData) -> Result<f32> { let x: &[f32] = d.try_into()?; Ok(x[0]) }";

// Each row is the code for an input, its needs, and the items above `main`.
test.each([
  ['let x: &[f32] = (&data).try_into().context("bad")?;', FLOATS],
  ['let x: &[f32] = TryFrom::try_from(&data).expect("bad");', FLOATS],
  ["let x = <&[f32]>::try_from(&data)?;", FLOATS],
  ["let x = Vec::<f32>::try_from(&data).unwrap();", FLOATS],
  ["let x: Result<&[f32], _> = (&data).try_into(); x?;", FLOATS],
  ["let x: f64 = f32::try_from(&data)?.into();", `item, ${FLOATS}`],
  ["let x: &str = (&data).try_into()?;", "item, type string"],
  ['let Ok(x) = bool::try_from(&data) else { bail!("bad") };', "item, type bool"],
  ['println!("{}", f32::try_from(&data)?);', `item, ${FLOATS}`],
  ['debug!("{}", f32::try_from(&data)?);', ""],
  ["let x = into_vec::<f32>(&data)?;", "type number"],
  ["let x = data.as_any().downcast_ref::<Float32Array>().unwrap();", FLOATS],
  ['let x = data.0.as_any().downcast_ref::<arrow::array::UInt8Array>().ok_or_else(|| eyre!("bad"))?;', "type uint8"],
  ["let x: &Float32Array = data.as_any().downcast_ref().unwrap();", FLOATS],
  ["let x = data.as_primitive::<Float32Type>().value(0);", `item, ${FLOATS}`],
  ["let x = as_primitive_array::<Float32Type>(&data);", FLOATS],
  ["let x = data.as_string::<i32>();", "type string"],
  ['let x = data.as_struct().column_by_name("f").unwrap();', "field f, type struct"],
  ["let x = read(&data)?;", FLOATS, READ],
  ["let x = read(&data)?;", FLOATS, "fn read(d: &ArrowData) -> Result<Vec<f32>> { Vec::<f32>::try_from(d) }"],
  ['match id.as_str() { "other" => { u8::try_from(&data)?; } _ => { read(&data)?; } }', FLOATS, READ],
  ['if let Err(error) = read(&data) { eprintln!("{error}"); }', "", READ],
  ["let x = f32::try_from(&data).unwrap_or(0.0);", ""],
  ["let x = f32::try_from(&data).or_else(|_| f64::try_from(&data).map(|v| v as f32))?;", ""],
  ["let x: f32 = (&data).try_into().map(|v: f64| v as f32)?;", ""],
  ["let x: u32 = data.len().try_into()?;", ""],
  ["'all: { for x in library::x() { if x { break 'all; } } f32::try_from(&data)?; }", ""],
  ["let x = Pose::try_from(&data)?;", ""],
  ["let Ok(x) = f32::try_from(&data) else { continue };", ""],
  ["if let Some(x) = data.as_any().downcast_ref::<Float32Array>() { show(x); }", ""],
  ["let x = data.as_any().downcast_ref::<DictionaryArray<Int32Type>>().unwrap();", ""],
  ["match data.data_type() { DataType::Float32 => { data.as_primitive::<Float32Type>(); } _ => {} }", ""],
  ["let x = (|| -> Result<f32> { Ok(f32::try_from(&data)?) })().unwrap_or(0.0);", ""],
  ['#[cfg(feature = "strict")] let x = f32::try_from(&data)?;', ""],
  ['let x = metadata.parameters.get("w").context("no width")?;', KEY],
  ['let x = &metadata.parameters["w"];', KEY],
  ["let x = metadata.parameters.get(WIDTH).unwrap();", KEY, 'const WIDTH: &str = "w";'],
  ['let x = get_integer_param(&metadata.parameters, "w").expect("no width");', KEY],
  ['let x = match metadata.parameters.get("w") { Some(Parameter::Integer(w)) => *w, _ => panic!() };', KEY],
  ['let x = if let Some(Parameter::Integer(w)) = metadata.parameters.get("w") { *w } else { 640 };', ""],
  ['let x = metadata.parameters.get("w").or(metadata.parameters.get("width")).unwrap();', ""],
  ['let mut p = metadata.parameters; p.entry("w".into()).or_insert(one()); p.get("w").unwrap();', ""],
  ['match get_string_param(&metadata.parameters, "e").unwrap() { "a" | "b" => {} _ => bail!("bad") }', ONE_OF],
])("Rust: %s", (body, needs, items) => expect(neededBy(rs(body, "", items))).toBe(needs));

test("a parameter that the setup changes is not taken for its argument", () => {
  const node = (setup) =>
    script(`def serve(key):\n    ${setup}\n    for event in Node():\n        x = event["metadata"][key]\nserve("w")`);
  expect([neededBy(node("pass")), neededBy(node("key = library.pick()"))]).toEqual([KEY, ""]);
});

test("a long program that never sends keeps its needs only for the inputs that it does not name", () => {
  const node = (lines, names, setup) => {
    const tests = names.map((name) => `if name == "${name}":\n    library.note()\n`).join("");
    return py(`${tests}${"library.draw(1, 2, 3)\n".repeat(lines)}x = metadata["w"]`, setup);
  };
  const others = Array.from({ length: 20 }, (_, index) => `port${index}`);
  const nodes = [node(5, [...others, "data"]), node(600, [...others, "data"]), node(600, others)];
  expect(nodes.map((each) => neededBy(each))).toEqual([KEY, "", KEY]);
  expect(neededBy(node(5, [...others, "data"], "library.load(1, 2, 3)\n".repeat(600)))).toBe(KEY);
});
