import { expect, test } from "vitest";
import { inspectNodes, operator, py, rs, script, TIMER } from "../../../support/messages.mjs";

const SEND = 'node.send_output("out", pa.array([1]))';
const FEED = [undefined, {}, ["data", "goal"]];
const sink = (source) => [undefined, { x: source }];

/** Each finding's node and the inputs that it names, or else its code. */
function findings(nodes) {
  const { errors, warnings } = inspectNodes(nodes).report;
  return [...errors, ...warnings].map(({ code, node, detail }) =>
    code === "INPUT_UNWIRED" ? `${node}: ${/waits for \w+ \w+ (.*), which/.exec(detail)[1].replaceAll("`", "")}` : code,
  );
}

/** The inputs that `code` lacks, when only `data` is wired and another node reads `out`. */
const lacking = (code, inputs = { data: "feed/data" }) =>
  findings({ feed: FEED, mid: [code, inputs, ["out"]], sink: sink("mid/out") })
    .join()
    .replace("mid: ", "");

const ON_DATA = 'if name == "data":\n    x = value\n';
const ON_TICK = `${ON_DATA}elif name == "tick":\n    `;
const PUBLISH = `def publish():\n    ${SEND}\n`;

// Each row is the loop's body, what is lacking, and the code before the loop.
test.each([
  [ON_TICK + SEND, "tick"],
  [`${ON_TICK}publish()`, "tick", PUBLISH],
  [`${ON_DATA}elif name in ("tick", "poll"):\n    ${SEND}`, "tick or poll"],
  [`${ON_DATA}elif name.startswith("cam_"):\n    ${SEND}`, "cam_*"],
  [`${ON_DATA}if name != "tick" or library.busy():\n    continue\n${SEND}`, "tick"],
  ["TABLE[name]()", "tick", `${PUBLISH}TABLE = {"tick": publish, "data": lambda: library.x()}`],
  [`${ON_DATA}if name == "tick" or library.due():\n    ${SEND}`, ""],
  [`${ON_DATA}if name.upper() == "DATA":\n    ${SEND}`, ""],
  [`${ON_DATA}    name = "tick"\nif name == "tick":\n    ${SEND}`, ""],
  [`${ON_DATA}    on("tick")\non(name)`, "", `def on(n):\n    if n == "tick":\n        ${SEND}`],
  [ON_TICK + SEND, "", SEND],
  [ON_TICK + SEND, "", "library.serve(node)"],
  [ON_TICK + SEND, "", `${PUBLISH}library.subscribe(publish)`],
  [`${ON_TICK}threading.Thread(target=publish).start()`, "", PUBLISH],
])("a branch: %j", (body, inputs, before) => expect(lacking(py(body, before))).toBe(inputs));

// Each row is the test before the send, the first value of `goal`, and what is lacking.
test.each([
  ["goal is not None", "None", "goal"],
  ["goal and library.ok()", "None", "goal"],
  ["goal", "False", "goal"],
  ["not goal", "True", "goal"],
  ["goal >= 0", "-1", "goal"],
  ["goal != -1", "-1", "goal"],
  ["goal is not None", "other = None", "goal"],
  ["goal is None", "None", ""],
  ["goal or library.ok()", "None", ""],
  ["(goal or 1)", "None", ""],
  ["goal is not None", "False", ""],
  ["goal is not False", "None", ""],
  ["goal < 5", "-1", ""],
  ["goal is not None", "library.home()", ""],
  ["goal is not None", "None\nif library.x():\n    goal = 1", ""],
  ["goal is not None", "None\ndef aim(v):\n    global goal\n    goal = v\nlibrary.subscribe(aim)", ""],
  ["goal is not None", "None\nglobals().update(library.x())", ""],
])("state: if %s, at first %j", (condition, first, inputs) => {
  const body = `if name == "goal":\n    goal = value\nelif name == "data" and (${condition}):\n    ${SEND}`;
  expect(lacking(py(body, `goal = ${first}`))).toBe(inputs);
});

test("state that needs two inputs names both", () => {
  const body = `${ON_DATA}elif name == "a":\n    a = value\nelif name == "b":\n    b = value
if a is None or b is None:\n    continue\n${SEND}`;
  expect(lacking(py(body, "a, b = None, None"))).toBe("a and b");
});

test.each([
  ["", "", "goal"],
  ["", "library.serve(planner)", ""],
  ["", "library.subscribe(planner.aim)", ""],
  ["(library.Base)", "", ""],
])("state in an object of `class Planner%s`, after %j", (bases, use, inputs) => {
  const before = `class Planner${bases}:
    def __init__(self):
        self.goal = None
    def aim(self, goal):
        self.goal = goal
    def step(self):
        if self.goal is None:
            return
        ${SEND}
planner = Planner()
${use}`;
  const body = 'if name == "goal":\n    planner.aim(value)\nelif name == "data":\n    planner.step()';
  expect(lacking(py(body, before))).toBe(inputs);
});

test("state in an operator", () => {
  const body = `if name == "goal":\n    self.goal = value
elif name == "data" and self.goal is not None:\n    send_output("out", value)`;
  expect(lacking(operator(body, "self.goal = None"))).toBe("goal");
});

test.each([
  ["node.next(1)", 'event["type"] == "INPUT" and event["id"] == "tick"', "tick"],
  ["node.next(1)", 'event["type"] == "ERROR" or event["id"] == "tick"', ""],
  ["node.next()", 'event["type"] == "INPUT_CLOSED" or event["id"] == "tick"', ""],
  ["node.next()", 'event["type"] == "PARAM_UPDATE" and event["id"] == "gain"', ""],
])("other events: %s, if %s", (wait, condition, inputs) => {
  const loop = `node = Node()
while True:
    event = ${wait}
    if ${condition}:
        ${SEND}
    elif event["id"] == "data":
        x = event["value"]`;
  expect(lacking(script(loop))).toBe(inputs);
});

const RUST_SEND = "node.send_output(out.clone(), Default::default(), 1u8.into_arrow())?;";

test.each([
  [`if let Some(g) = goal.take() { ${RUST_SEND} }`, "goal"],
  [`let Some(g) = &goal else { continue }; ${RUST_SEND}`, "goal"],
  [`match goal { Some(g) => { ${RUST_SEND} } None => {} }`, "goal"],
  [`match goal { Some(g) => {} None => { ${RUST_SEND} } }`, ""],
  [`goal.get_or_insert(1.0); if goal.is_some() { ${RUST_SEND} }`, ""],
  [`library::fill(&mut goal); if goal.is_some() { ${RUST_SEND} }`, ""],
  [`if let Some(g) = goal.or(Some(1.0)) { ${RUST_SEND} }`, ""],
])("state in Rust: %s", (code, inputs) => {
  const body = `match id.as_str() { "goal" => goal = Some(library::x(data)), "data" => { ${code} } _ => {} }`;
  expect(lacking(rs(body, "let mut goal = None;"))).toBe(inputs);
});

const POLLED = py(ON_TICK + SEND);
const RELAY = py(`if name in ("data", "begin"):\n    ${SEND}`);

test("an unwired input is optional while no other node reads what depends on it", () => {
  expect(findings({ feed: FEED, mid: [POLLED, { data: "feed/data" }, ["out"]] })).toEqual([]);
});

test("a timer under another name wakes nothing", () => {
  expect(lacking(POLLED, { data: "feed/data", clock: TIMER })).toBe("tick");
});

test("each cause is reported once, and not the nodes behind it", () => {
  const chain = (second) => ({
    feed: FEED,
    first: [POLLED, { data: "feed/data" }, ["out"]],
    second: [second, { data: "first/out" }, ["out"]],
    sink: sink("second/out"),
  });
  expect(findings(chain(RELAY))).toEqual(["first: tick"]);
  expect(findings(chain(POLLED))).toEqual(["first: tick", "second: tick"]);
});

test("a loop that nothing starts is one finding", () => {
  const answers = py(`if name == "data":\n    ${SEND}`);
  const loop = (inputs) => ({
    feed: FEED,
    a: [py(`if name in ("data", "begin"):\n    ${SEND}\nelif name == "gain":\n    x = value`), inputs, ["out"]],
    b: [answers, { data: "a/out" }, ["out"]],
  });
  expect(findings(loop({ data: "b/out", gain: "feed/data" }))).toEqual(["a: begin"]);
  expect(findings(loop({ data: "b/out", begin: "feed/data" }))).toEqual([]);
  expect(findings(loop({ data: "b/out" }))).toEqual(["NODE_STARVED"]);
});

test("a cause that another rule reports is left to that rule", () => {
  expect(lacking(POLLED, {})).toBe("NODE_STARVED");
  expect(lacking(POLLED, { data: "feed/data", tikc: TIMER })).toBe("INPUT_UNHANDLED");
});

test("an output with the input's name is a suggestion", () => {
  const code = py(`${ON_DATA}elif name == "goal":\n    ${SEND}`);
  const nodes = { feed: FEED, mid: [code, { data: "feed/data" }, ["out"]], sink: sink("mid/out") };
  const [{ fix, suggestions, related }] = inspectNodes(nodes).report.warnings;
  expect([fix, suggestions.map(({ title }) => title)]).toEqual([undefined, ["Read `goal` from `feed/goal`"]]);
  expect(related.map(({ message }) => message)).toEqual(["the code tests for `goal`", "`out` would be sent here"]);
});

test("a named constant may stand for the first value of a flag", () => {
  const body = `if name == "goal":\n    mode = 2\nelif name == "data" and mode != IDLE:\n    ${SEND}`;
  expect(lacking(py(body, "IDLE = -1\nmode = IDLE"))).toBe("goal");
});

test("inputs are listed in the order of their last tests", () => {
  const body = `if name == "poll":\n    x = value\n${ON_DATA}elif name in ("tick", "poll"):\n    ${SEND}`;
  expect(lacking(py(body))).toBe("tick or poll");
});
