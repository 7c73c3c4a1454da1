// How code tells its inputs apart. Each node here gets `pose`, which it handles, and `walnut`, which it does not name.
import { describe, expect, test } from "vitest";
import { LOOPS, verdictOf } from "../support/code.mjs";

const inputs = ["pose", "walnut"];
const judged = (language, body, before, setup) =>
  verdictOf(language, LOOPS[language](body, before), { inputs, ...setup });

describe("an input that no test names is reported", () => {
  test.each([
    ["py", "a comparison", 'if name == "pose":\n    use(event["value"])'],
    ["py", "a constant", "if name == POSE:\n    use(event)", 'POSE = "po" + "se"'],
    [
      "py",
      "an enum",
      "if name == Port.POSE.value:\n    use(event)",
      'import enum\nclass Port(enum.Enum):\n    POSE = "pose"',
    ],
    ["py", "a guard", 'if name not in WANTED:\n    continue\nuse(event["value"])', 'WANTED = {"pose"}'],
    ["py", "a loop over literals", 'for side in ("po", "ri"):\n    if name == f"{side}se":\n        use(event)'],
    ["py", "a suffix", 'if name.endswith("ose"):\n    use(event["value"])'],
    ["py", "a piece", 'if name.split("_")[0] == "pose":\n    use(event["value"])'],
    ["py", "a table", 'if name in TABLE:\n    TABLE[name](event["value"])', "TABLE = dict(pose=print)"],
    [
      "py",
      "a predicate",
      'if is_pose(event):\n    use(event["value"])',
      'def is_pose(e):\n    return e.get("id") == "pose"',
    ],
    [
      "py",
      "one name or many",
      'if wants(name, "pose"):\n    use(event)',
      "def wants(a, b):\n    if isinstance(b, dict):\n        return a in b.keys()\n    return a == b",
    ],
    ["py", "a flag", 'wanted = name == "pose"\nif wanted:\n    use(event["value"])'],
    [
      "py",
      "data read first",
      'value = event["value"].to_numpy()\nprint(name, value)\nif name == "pose":\n    use(value)',
    ],
    [
      "py",
      "state used later",
      'if name == "pose":\n    last = event["value"]\nif ready():\n    node.send_output("x", last)',
    ],
    ["py", "a default that logs", 'if name == "pose":\n    use(event)\nelse:\n    logging.warning("odd %s", name)'],
    ["py", "a default that raises", 'if name == "pose":\n    use(event)\nelse:\n    raise ValueError(describe(name))'],
    ["py", "a comment", 'if name == "pose":  # or name == "walnut"\n    use(event)'],
    ["py", "many comments", `if event["id"] == "pose":\n${"    # a note\n".repeat(60)}    use(event)`],
    ["py", "brackets after `with`", 'with (a(), b()):\n    if name == "pose":\n        use(event)'],
    [
      "py",
      "a decorator",
      "bus.dispatch(event)",
      `class Bus:
    def __init__(self):
        self.handlers = {}
    def on(self, topic):
        def register(handler):
            self.handlers[topic] = handler
            return handler
        return register
    def dispatch(self, event):
        handler = self.handlers.get(event["id"])
        if handler is not None:
            handler(event["value"])
bus = Bus()
@bus.on("pose")
def on_pose(value):
    use(value)`,
    ],
    ["rs", "match", 'match name.as_str() { "pose" => apply(data), other => tracing::warn!("odd {other}") }'],
    ["rs", "a constant", "if name.as_str() != POSE { continue; } apply(data);", 'const POSE: &str = "pose";'],
    ["rs", "a DataId", 'let pose = DataId::from("pose".to_owned()); if name == pose { apply(data); }'],
    ["rs", "a typed pattern", 'let read = |Data::<Pose>(pose)| pose; if name.as_str() == "pose" { read(data); }'],
    ["rs", "matches!", 'if matches!(name.as_ref(), "pose" | "twist") { apply(data); }'],
    ["rs", "strip_prefix", 'if let Some(rest) = name.as_str().strip_prefix("po") { apply(rest, data); }'],
    [
      "rs",
      "an enum",
      "let Some(port) = Port::of(&name) else { continue }; apply(port, data);",
      'enum Port { Pose } impl Port { fn of(id: &str) -> Option<Self> { match id { "pose" => Some(Self::Pose), _ => None } } }',
    ],
    ["c", "strncmp", 'if (length == 4 && strncmp(name, "pose", 4) == 0) apply(data); else printf("odd\\n");'],
    ["c", "a macro", "if (!strcmp(name, POSE)) apply(data);", '#define POSE "pose"'],
    [
      "c",
      "a helper",
      'if (is(name, length, "pose")) apply(data);',
      "int is(char *a, size_t n, const char *b) { return n == strlen(b) && memcmp(a, b, n) == 0; }",
    ],
    ["cc", "a comparison", 'if (name == "pose") apply(input.data); else std::cerr << "odd " << name << std::endl;'],
    ["cc", "find", 'if (name.find("pos") != std::string::npos) apply(input.data);'],
  ])("%s: %s", (language, _, body, before) => {
    expect(judged(language, body, before)).toEqual(["INPUT_UNHANDLED walnut"]);
  });

  test.each([
    [
      "py",
      'class Operator:\n    def on_event(self, e, send):\n        if e["type"] == "INPUT":\n            self.take(e)\n    def take(self, e):\n        if e["id"] == "pose":\n            self.pose = e["value"]\n',
    ],
    [
      "rs",
      'struct Op; impl DoraOperator for Op { fn on_event(&mut self, event: &Event, out: &mut DoraOutputSender) -> R { if let Event::Input { id, data, .. } = event { match *id { "pose" => apply(data), _ => {} } } Ok(DoraStatus::Continue) } }',
    ],
    [
      "c",
      'R dora_on_event(RawEvent_t *event, const SendOutput_t *out, void *c) { if (event->input != NULL) { char *id = dora_read_input_id(event->input); if (strcmp(id, "pose") == 0) apply(event); dora_free_input_id(id); } return ok; }',
    ],
    [
      "cc",
      'R on_input(Operator &op, rust::Str id, rust::Slice<const uint8_t> data, OutputSender &out) { if (id == "pose") apply(data); return ok; }',
    ],
  ])("%s: an operator", (language, code) => {
    expect(verdictOf(language, code, { inputs, isOperator: true })).toEqual(["INPUT_UNHANDLED walnut"]);
  });
});

describe("code that has a use for any input is not blamed", () => {
  test.each([
    ["py", "no test", 'use(event["value"])'],
    ["py", "else", 'if name == "pose":\n    use(event)\nelse:\n    count = count + 1'],
    ["py", "the rest after a guard", 'if name == "pose":\n    continue\nstep()'],
    ["py", "an inverted test", 'if name != "pose" and ready():\n    step()'],
    ["py", "a store by name", 'latest[name] = event["value"]\nif name == "pose":\n    step()', "latest = {}"],
    ["py", "a send for each input", 'if name == "pose":\n    step()\nnode.send_output("x", state())'],
    ["py", "a recorder", 'writer.write(event["value"])\nif name == "pose":\n    step()'],
    ["py", "a printer", 'if name == "pose":\n    continue\nprint(event["value"])'],
    [
      "py",
      "a second loop",
      'if name == "pose":\n    for later in node:\n        step()\nfor later in node:\n    step()',
    ],
    [
      "py",
      "a lookup with a default",
      'TABLE.get(name, keep)(event["value"])',
      'def keep(v):\n    save(v)\nTABLE = {"pose": print}',
    ],
    [
      "py",
      "a failed lookup",
      'try:\n    TABLE[name](event)\nexcept KeyError:\n    save(event["value"])',
      'TABLE = {"pose": print}',
    ],
    ["rs", "a default arm", 'match name.as_str() { "pose" => apply(data), _ => { log.push(data); } }'],
    ["rs", "a channel", 'if name.as_str() == "pose" { step(); } let _ = sender.send(data);'],
    ["c", "else", 'if (strcmp(name, "pose") == 0) step(); else store(data);'],
  ])("%s: %s", (language, _, body, before) => expect(judged(language, body, before)).toEqual([]));
});

describe("where the names are not all known, the node is unchecked, and only a near miss is reported", () => {
  test.each([
    ["py", "a name from env", 'if name == "pose" or name == os.getenv("OTHER"):\n    step()'],
    ["py", "a library", 'if name == "pose":\n    step()\nvendor.handle(event)'],
    ["py", "a regular expression", 'if name == "pose" or re.match(PATTERN, name):\n    step()'],
    ["py", "a list from a file", 'if name == "pose" or name in load()["ports"]:\n    step()'],
    [
      "rs",
      "a parsed enum",
      'if name.as_str() == "pose" { step(); } if let Ok(Port::Arm) = name.parse::<Port>() { step(); }',
    ],
    ["c", "an argument", 'if (!strcmp(name, "pose") || !strcmp(name, getenv("OTHER"))) step();'],
  ])("%s: %s", (language, _, body) => {
    expect(judged(language, body)).toEqual(["unchecked inputs"]);
    expect(judged(language, body, "", { inputs: ["psoe"] })).toEqual(["INPUT_UNHANDLED psoe"]);
    expect(judged(language, body, "", { inputs: ["psoe", "pose"] })).toEqual(["unchecked inputs"]);
    expect(judged(language, body, "", { inputs: ["psoe"], env: { OTHER: "psoe" } })).toEqual(["unchecked inputs"]);
  });
});

test("a timer may only wake the loop, unless it is a near miss", () => {
  const code = LOOPS.py('if name == "tick" or name == "pose":\n    step()');
  expect(verdictOf("py", code, { timer: "wake" })).toEqual([]);
  expect(verdictOf("py", code, { timer: "tikc" })).toEqual(["INPUT_UNHANDLED tikc"]);
});

test("a catch-all does not hide a typo, and a sibling is no typo", () => {
  const code = LOOPS.py(
    'if name in ("flush", "cam_1", "arm_l"):\n    step()\nelse:\n    rows = rows.plus(event["value"])',
  );
  expect(verdictOf("py", code, { inputs: ["flsuh", "flushs", "cam_2", "arm_r"] })).toEqual(["INPUT_UNHANDLED flsuh"]);
});

test("a wrapper that passes events on leaves the choice to its user", () => {
  const wrapper = `import dora
class Node:
    def __init__(self):
        self.raw, self.held = dora.Node(), []
    def __iter__(self):
        for event in self.raw:
            if event["id"] == "step":
                yield from self.held
                continue
            self.held.append(event)
`;
  const judge = (body) =>
    verdictOf("py", LOOPS.py(body).replace("from dora", "from paced"), {
      inputs: [...inputs, "step"],
      files: { "paced.py": wrapper },
    });
  expect(judge('if name == "pose":\n    use(event)')).toEqual(["INPUT_UNHANDLED walnut"]);
  expect(judge("step()")).toEqual([]);
});

describe("only a node that never looks at an id takes any name", () => {
  const pulling = (body, before = "") =>
    `from dora import Node\n${before}\nnode = Node()\nwhile True:\n    event = node.next()\n    ${body}\n`;
  const operator = (body) =>
    `class Operator:\n    def on_event(self, dora_event, send_output):\n        ${body}\n    def pick(self, e):\n        if e["id"] == KEY:\n            use(e)\nKEY = "pose"\n`;
  const rust = (body, before) => LOOPS.rs(body, before).replace("id: name", "id");

  test.each([
    ["py", pulling('use(event["value"])')],
    ["rs", rust("store(id.clone(), data);")],
  ])("%s: any name will do", (language, code) => expect(verdictOf(language, code, { inputs })).toEqual([]));

  test.each([
    ["py", "a constant", pulling('if event["id"] == KEY:\n        use(event["value"])', 'KEY = "pose"')],
    ["py", "a key in a constant", pulling('if event[FIELD] == "pose":\n        step()', 'FIELD = "i" + "d"')],
    ["py", "a helper", pulling("pick(event)", 'def pick(e):\n    if e["id"] == "po" + "se":\n        step()')],
    ["py", "a method of an operator", operator("self.pick(dora_event)"), true],
    ["rs", "a constant", rust("if id.as_str() == KEY { step(); }", 'const KEY: &str = "pose";')],
    ["rs", "a helper", rust("pick(id);", 'fn pick(port: DataId) { if port.as_str() == "pose" { step(); } }')],
    [
      "rs",
      "a helper that takes text",
      rust("pick(id.into());", 'fn pick(port: String) { if port == "pose" { step(); } }'),
    ],
    [
      "rs",
      "a helper that takes any type",
      rust("pick(id);", 'fn pick(port: impl AsRef<str>) { if port.as_ref() == "pose" { step(); } }'),
    ],
    ["rs", "a closure", rust('let pick = |port| if port == "pose" { step(); }; pick(id);')],
  ])("%s: a test through %s still counts", (language, _, code, isOperator) => {
    expect(verdictOf(language, code, { inputs, isOperator })).toEqual(["INPUT_UNHANDLED walnut"]);
  });

  test("a node that sends under the input's name sends no other", () => {
    const code = pulling('node.send_output(event["id"], event["value"])');
    expect(verdictOf("py", code, { inputs: ["pose"], outputs: ["pose", "walnut"] })).toEqual([
      "OUTPUT_NEVER_SENT walnut",
    ]);
  });
});
