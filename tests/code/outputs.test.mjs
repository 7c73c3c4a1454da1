// What code sends. The graph reads `arm_left`, which each node here sends, and `walnut`, which it does not name.
import { describe, expect, test } from "vitest";
import { filesFor, inspectNode, LOOPS, verdictOf } from "../support/code.mjs";
import { folder, patched } from "../support/project.mjs";

const outputs = ["arm_left", "walnut"];
const judged = (language, body, before, setup) =>
  verdictOf(language, LOOPS[language](body, before), { outputs, ...setup });

describe("an output that no send can name is reported", () => {
  test.each([
    ["py", "a comment", 'node.send_output("arm_left", 1)\n# node.send_output("walnut", 1)'],
    ["py", "a format", 'node.send_output("arm_{}".format(side()), 1)'],
    ["py", "percent", 'node.send_output("%s_left" % "arm", 1)'],
    ["py", "a table", 'for side, value in {"left": 1}.items():\n    node.send_output(f"arm_{side}", value)'],
    ["py", "a service", 'node.send_service_request(output_id="arm_" + "left", data=1)'],
    [
      "py",
      "a closure",
      'sender(node)("left")',
      'def sender(n):\n    return lambda side: n.send_output("arm_" + side, 1)',
    ],
    [
      "py",
      "*args",
      'relay(node, "arm_" + "left", 1)',
      "def relay(n, *args, **rest):\n    n.send_output(*args, **rest)",
    ],
    ["py", "partial", 'partial(node.send_output, "arm_" + "left")(1)', "from functools import partial"],
    [
      "py",
      "a thread",
      "Thread(target=work, args=(node,)).start()",
      'from threading import Thread\ndef work(n):\n    n.send_output("arm_" + "left", 1)',
    ],
    [
      "py",
      "a queue",
      'box.put(("arm_" + "left", 1))\ntopic, value = box.get()\nnode.send_output(topic, value)',
      "import queue\nbox = queue.Queue()",
    ],
    [
      "py",
      "a dataclass",
      'node.send_output(Port("arm_" + "left").topic, 1)',
      "@dataclass\nclass Port:\n    topic: str",
    ],
    [
      "py",
      "a base class",
      "Left(node).go()",
      'class Arm:\n    def __init__(self, n):\n        self.n = n\n    def go(self):\n        self.n.send_output("arm_" + self.side, 1)\nclass Left(Arm):\n    side = "left"',
    ],
    [
      "py",
      "a library's callback",
      "Camera()",
      'class Camera(vendor.Base):\n    def on_frame(self, i):\n        node.send_output(f"arm_{i}", 1)',
    ],
    ["rs", "format!", 'for side in ["left"] { node.send_output(format!("arm_{side}").into(), m, d)?; }'],
    [
      "rs",
      "a struct",
      "let mut arm = Arm::new(node); arm.go()?;",
      'struct Arm { node: DoraNode, port: DataId } impl Arm { fn new(node: DoraNode) -> Self { Self { node, port: concat!("arm_", "left").parse().unwrap() } } fn go(&mut self) -> R { self.node.send_output(self.port.clone(), m, d) } }',
    ],
    [
      "rs",
      "a thread",
      'let shared = Arc::new(Mutex::new(node)); std::thread::spawn(move || { shared.lock().unwrap().send_output_bytes(DataId::from(format!("arm_{}", side())), m, 1, d) });',
    ],
    [
      "rs",
      "a trait",
      'node.emit("left");',
      'trait Emit { fn emit(&mut self, s: &str); } impl Emit for DoraNode { fn emit(&mut self, s: &str) { self.send_output(format!("arm_{s}").into(), m, d); } }',
    ],
    [
      "c",
      "snprintf",
      'char id[32]; snprintf(id, 32, "arm_%s", "left"); dora_send_output(node, id, strlen(id), data, size);',
    ],
    [
      "cc",
      "a class",
      "Arm arm(node); arm.go();",
      'class Arm { public: Arm(DoraNode &n) : node_(n) {} void go(); private: DoraNode &node_; std::string side_ = "left"; };\nvoid Arm::go() { send_output(node_.send_output, "arm_" + side_, slice); }',
    ],
  ])("%s: %s", (language, _, body, before) => {
    expect(judged(language, body, before)).toEqual(["OUTPUT_NEVER_SENT walnut"]);
  });

  test.each([
    [
      "py",
      "node.send_output(LEFT, 1)",
      "from rig import *",
      { "rig/__init__.py": "from .ports import LEFT", "rig/ports.py": 'LEFT = "arm_" + "left"' },
    ],
    [
      "rs",
      "node.send_output(ports::left(), m, d)?;",
      "mod ports;",
      { "src/ports/mod.rs": 'pub fn left() -> DataId { concat!("arm_", "left").into() }' },
    ],
    [
      "c",
      "dora_send_output(node, LEFT, 8, data, size);",
      '#include "ports.h"',
      { "ports.h": 'static char LEFT[] = "arm_" "left";' },
    ],
  ])("%s: a name from another file", (language, body, before, files) => {
    expect(judged(language, body, before, { files })).toEqual(["OUTPUT_NEVER_SENT walnut"]);
  });

  test("an echo sends the names of the inputs", () => {
    expect(judged("py", 'node.send_output(name, event["value"])', "", { inputs: ["arm_left"] })).toEqual([
      "OUTPUT_NEVER_SENT walnut",
    ]);
  });
});

describe("where the names are not all known, the node is unchecked, and only a near miss is reported", () => {
  const SEND = {
    py: 'node.send_output("arm_left", 1)\n',
    rs: 'node.send_output("arm_left".into(), m, d)?;',
    c: 'dora_send_output(node, "arm_left", 8, data, size);',
  };
  test.each([
    ["py", "a computed name", 'node.send_output(event["metadata"]["reply"], 1)'],
    ["py", "a library", "vendor.stream(nodes=[node])"],
    ["py", "a method as a callback", "vendor.on_frame(node.send_output)"],
    ["py", "an unknown method", "node.send_fancy(1)"],
    ["py", "a field of a library's object", "vendor.robot.link = node"],
    ["py", "a method by its name", "getattr(node, pick())(1)"],
    ["py", "a list that a library fills", 'ports = ["x"]\nvendor.fill(ports)\nnode.send_output(ports[1], 1)'],
    [
      "py",
      "a default that a file replaces",
      'config = {"out": "x"}\nconfig.update(load())\nnode.send_output(config["out"], 1)',
    ],
    ["rs", "push_str", 'let mut id = "arm_".to_string(); id.push_str(side()); node.send_output(id.into(), m, d)?;'],
    ["rs", "a library", "vendor::run(&mut node);"],
    ["rs", "a macro", "", "macro_rules! emit { ($n:ident, $id:expr) => { $n.send_output($id, m, d) }; }"],
    ["c", "a function that is linked in", "publish(node);"],
    [
      "c",
      "a buffer that a library fills",
      'char id[32] = "x"; read_name(id); dora_send_output(node, id, 1, data, size);',
    ],
  ])("%s: %s", (language, _, body, before) => {
    expect(judged(language, SEND[language] + body, before)).toEqual(["unchecked outputs"]);
    expect(judged(language, SEND[language] + body, before, { outputs: ["arm_lfet"] })).toEqual([
      "OUTPUT_NEVER_SENT arm_lfet",
    ]);
  });
});

test("a finding points at the send, and its fix renames the readers too", () => {
  const [code, ports] = [LOOPS.py('node.send_output("speed", b"")'), { outputs: ["sped"] }];
  const [finding] = inspectNode("py", code, ports).report.warnings;
  expect(finding.related).toMatchObject([
    { message: "the code sends `speed`", location: { file: "node.py", line: 9, column: 22 } },
  ]);
  const files = filesFor("py", code, ports);
  expect(patched(files["flow.yml"], { name: "flow.yml", root: folder(files) })).toBe(
    files["flow.yml"].replaceAll("sped", "speed"),
  );
});

test("where the code is not followed, a near miss of any of its strings is reported", () => {
  const body = 'vendor.publish(node, "speed", event["metadata"]["rate"])';
  expect(judged("py", body, "", { outputs: ["sped"] })).toEqual(["OUTPUT_NEVER_SENT sped"]);
  expect(judged("py", body, "", { outputs: ["rates"] })).toEqual(["unchecked outputs"]);
});

test("a finding shows a program that sends nothing, and does not call a mere string an output", () => {
  const findingIn = (body) => inspectNode("py", LOOPS.py(body), { outputs: ["status"] }).report.warnings[0];
  expect(findingIn("print(event)").related).toMatchObject([{ location: { file: "node.py", line: 1 } }]);
  expect(findingIn('vendor.publish(node, "stats")').detail).toMatch(/never names it, and has `stats`$/);
});

test("another word is advice, and no patch", () => {
  const files = filesFor("py", LOOPS.py('node.send_output("speed", 1)'), { outputs: ["torque"] });
  expect(patched(files["flow.yml"], { name: "flow.yml", root: folder(files) })).toBe(files["flow.yml"]);
});

test("many unknown outputs of one node are one finding", () => {
  const { warnings } = inspectNode("py", LOOPS.py("step()"), { outputs: ["one", "two", "three"] }).report;
  expect(warnings.map(({ detail }) => detail)).toEqual([
    "`one`, `two` and `three` are read by `sink`, but the code of `subject` sends nothing",
  ]);
});

test("an operator may take its arguments as `*args`", () => {
  const code = 'class Operator:\n    def on_event(self, *args):\n        args[1]("pose", b"")\n';
  expect(verdictOf("py", code, { isOperator: true, outputs: ["pose", "walnut"] })).toEqual([
    "OUTPUT_NEVER_SENT walnut",
  ]);
});
