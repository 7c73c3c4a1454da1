import { expect, test } from "vitest";
import { OPERATOR, SCRIPT, startFindings } from "../../../support/start.mjs";

const indented = (text, by) => text.replace(/^/gm, " ".repeat(by));
const IMPORTS = "import json, sys, numpy as np, pyarrow as pa\nfrom dora import Node, DoraStatus\n";
const detailsOf = (text, node, options) =>
  startFindings({ "node.py": IMPORTS + text }, node, options).map(({ detail }) => detail);
const inLoop = (body, before = "", options = {}) =>
  detailsOf(`${before}\nnode = Node()\nfor event in node:\n${indented(body, 4)}\n`, SCRIPT, options);
const inHandler = (body, more = "") =>
  detailsOf(
    `class Operator:\n    def on_event(self, event, send):\n${indented(body, 8)}\n${indented(more, 4)}\n`,
    OPERATOR,
  );
const one = (word) => [expect.stringContaining(word)];

test.each([
  ["[1]", "list"],
  ["[x for x in event['value']]", "list"],
  ["{'a': 1}", "dict"],
  ["'done'", "str"],
  ["f'{event}'", "str"],
  ["json.dumps(1)", "str"],
  ["3", "number"],
  ["None", "None"],
  ["np.zeros(3)", "numpy"],
  ["event['value'].to_numpy()", "numpy"],
  ["pa.scalar(1)", "scalar"],
  ["event['id']", "str"],
  ["[0] * 3", "list"],
  ["', '.join('ab')", "str"],
  ["data=bytearray(2)", "bytearray"],
])("sending %s is reported", (data, word) => {
  expect(inLoop(`node.send_output('a', ${data})`)).toEqual(one(word));
});

test.each([
  "b'a'",
  "b'a' b'b'",
  "'a'.encode()",
  "pa.array([1])",
  "event['value']",
  "bytes([1])",
  "np.zeros(1).tobytes()",
  "b'%d' % 1",
  "make()",
])("sending %s is not", (data) => expect(inLoop(`node.send_output('a', ${data})`)).toEqual([]));

test("a variable counts only when all its values are bad", () => {
  const send = "node.send_output('a', data)";
  expect(inLoop(`data = [1] if event else 'a'\n${send}`)).toHaveLength(1);
  expect(inLoop(`data = [1]\nif event['id']:\n    data = pa.array(data)\n${send}`)).toEqual([]);
  expect(inLoop(`if data:\n    ${send}\ndata = b'a'`, "data = None")).toEqual([]);
  expect(inLoop(`fill()\n${send}`, "data = []\ndef fill():\n    global data\n    data = b''")).toEqual([]);
});

test("a helper is judged for each call, unless it looks at its data", () => {
  const helper = (body) => `def publish(data):\n${indented(body, 4)}`;
  const calls = "publish(b'')\npublish([1])";
  expect(inLoop(calls, helper("node.send_output('a', data)"))).toEqual(one("list"));
  expect(inLoop(calls, helper("if isinstance(data, bytes):\n    node.send_output('a', data)"))).toEqual([]);
  expect(inLoop(calls, helper("try:\n    node.send_output('a', data)\nexcept Exception:\n    pass"))).toEqual([]);
});

test("a value is followed through a loop and a function's result", () => {
  expect(inLoop("count += 1\nnode.send_output('a', count)", "count = 0")).toEqual(one("number"));
  expect(inLoop("node.send_output('a', make())", "def make():\n    return [1]")).toEqual(one("list"));
  expect(inLoop("node.send_output('a', data)\ndata = pa.array(data)", "data = []")).toEqual([]);
  expect(inLoop("node.send_output('a', make())", "@sys.as_arrow\ndef make():\n    return [1]")).toEqual([]);
});

test("a helper may choose by another parameter", () => {
  const helper = "def publish(data, is_raw):\n    if is_raw:\n        node.send_output('a', data)";
  expect(inLoop("publish([1], False)", helper)).toEqual([]);
});

test("a broad `except` excuses a statement only if it is tried alone", () => {
  expect(inLoop("try:\n    node.close()\nexcept Exception:\n    pass")).toEqual([]);
  expect(inLoop("try:\n    print()\n    node.close()\nexcept Exception:\n    pass")).toEqual(one("`close`"));
});

test("a function that only misuses the node is looked at too", () => {
  expect(detailsOf("def main():\n    Node().send('a', b'')\nmain()\n")).toEqual(one("`send`"));
});

test("a node is no context manager", () => {
  expect(detailsOf("with Node() as node:\n    pass\n")).toEqual(one("`with`"));
  expect(inLoop("with open('log') as log:\n    same = node")).toEqual([]);
});

test("one wrong word is one finding, with each place", () => {
  const findings = startFindings({ "node.py": `${IMPORTS}node = Node()\nnode.send('a')\nnode.send('b')\n` });
  expect(findings.map(({ related }) => related.map(({ location }) => location.line))).toEqual([[4, 5]]);
});

test("a checkout of dora may have the methods of the next release", () => {
  const files = {
    "node.py": `${IMPORTS}Node().drain()\n`,
    "uv.lock": 'version = 1\n[[package]]\nname = "dora-rs"\nversion = "0.3.13"\nsource = { SOURCE }\n',
  };
  const from = (source) => startFindings({ ...files, "uv.lock": files["uv.lock"].replace("SOURCE", source) });
  expect(from('registry = "https://pypi.org/simple"')).toHaveLength(1);
  expect(from('git = "https://github.com/dora-rs/dora#abc"')).toEqual([]);
});

test("a subclass of Node has its own methods", () => {
  const subclass =
    "class Mine(Node):\n    def send_output(self, name, items):\n        super().send_output(name, pa.array(items))\n    def close(self): pass\n";
  expect(detailsOf(`${subclass}node = Mine()\nnode.send_output('a', [1])\nnode.close()\n`)).toEqual([]);
});

test("a key that no event has is reported, unless the code provides for it", () => {
  expect(inLoop("if event['type'] == 'STOP':\n    print(event['data'])")).toEqual(one("`data`"));
  for (const body of [
    "event['data'] = 1\nprint(event['data'])",
    "event.update(data=1)\nprint(event['data'])",
    "sys.hook(event)\nprint(event['data'])",
    "if 'data' in event:\n    print(event['data'])",
    "try:\n    print(event['data'])\nexcept KeyError:\n    pass",
    "if 'data' in event.keys():\n    print(event['data'])",
    "match event:\n    case {'data': data}:\n        pass",
    "event = json.loads('{}')\nprint(event['data'])",
    "print(event['metadata']['data'], event['kind'], event['error'])",
  ]) {
    expect(inLoop(body), body).toEqual([]);
  }
});

test("a type that no dora has is reported", () => {
  expect(inLoop("kind = event['type']\nif kind != 'Input':\n    continue")).toEqual(one("`Input`"));
  expect(inLoop("if event['type'] in ('STOP', 'CLOSED'):\n    break")).toEqual(one("`CLOSED`"));
  expect(inLoop("match event['type']:\n    case 'tick':\n        pass")).toEqual(one("`tick`"));
  for (const check of [
    "event['type'].lower() == 'input'",
    "event['kind'] == 'dora'",
    "'CLOSED' in event['type']",
    "event['type'] in ('input', 'INPUT')",
    "event['type'] == 'NODE_FAILED'",
  ]) {
    expect(inLoop(`if ${check}:\n    pass`), check).toEqual([]);
  }
});

test("a method is judged by the version of dora", () => {
  expect(inLoop("node.close()")).toEqual(one("`close`"));
  expect(inLoop("node.drain()", "", { dora: "0.3.13" })).toEqual(one("dora 0.3.13"));
  expect(inLoop("if not hasattr(node, 'send_output'):\n    node.emit('a')")).toEqual([]);
  expect(inLoop("node.drain()", "", { dora: "0.4.0" })).toEqual([]);
  expect(inLoop("if hasattr(node, 'drain'):\n    node.drain()", "", { dora: "0.3.13" })).toEqual([]);
  expect(inLoop("try:\n    node.drain()\nexcept Exception:\n    pass", "", { dora: "0.3.13" })).toEqual([]);
});

const GO_ON = "return DoraStatus.CONTINUE";

test.each([
  ["print(event)"],
  [`if event['type'] == 'INPUT':\n    ${GO_ON}`],
  [`if event['type'] == 'STOP':\n    return\n${GO_ON}`],
  ["return DoraStatus.STOP if self.ready else None"],
  ["return True"],
  ["return self.handle()", `def handle(self):\n    if self.ready:\n        ${GO_ON}`],
])("an operator can end without a status: %s", (body, more) => {
  expect(inHandler(body, more)).toEqual(one("without a status"));
});

test.each([
  [`if self.ready:\n    ${GO_ON}\nraise ValueError()`],
  [`if self.ready:\n    ${GO_ON}\nsys.exit(1)`],
  [`while True:\n    if self.ready:\n        ${GO_ON}`],
  [`try:\n    ${GO_ON}\nfinally:\n    print()`],
  [`if self.ready:\n    ${GO_ON}\nself.fail()`, "def fail(self):\n    raise ValueError()"],
  [`while True:\n    for each in self.all:\n        break\n    if self.ready:\n        ${GO_ON}`],
  [`for each in self.all:\n    print(each)\nelse:\n    ${GO_ON}`],
  ["return self.handle() or DoraStatus.CONTINUE", "def handle(self): pass"],
  [`status = self.handle()\nif status is None:\n    ${GO_ON}\nreturn status`, "def handle(self): pass"],
  [
    `if event['type'] == 'INPUT':\n    ${GO_ON}\nelif event['type'] in ('STOP', 'INPUT_CLOSED'):\n    return DoraStatus.STOP`,
  ],
])("an operator always gives a status: %s", (body, more) => {
  expect(inHandler(body, more)).toEqual([]);
});

test("a decorator may give the status, and an operator's data is judged too", () => {
  expect(detailsOf("class Operator:\n    @sys.goes_on\n    def on_event(self, event, send): pass\n", OPERATOR)).toEqual(
    [],
  );
  expect(inHandler(`send('a', [1], event['metadata'])\n${GO_ON}`)).toEqual(one("list"));
});
