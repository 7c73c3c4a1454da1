// Which code a node with `path: dynamic` is judged by.
import { expect, test } from "vitest";
import { inMemory } from "../support/internals.mjs";
import { crate, pyproject } from "../support/layouts.mjs";

const GRAPH = `nodes:
  - id: panel
    path: dynamic
    env: {PANEL_THEM: dark}
    inputs: {speed: bus/speed, fuel: bus/speed}
    outputs: [horn]
  - {id: bus, git: "https://example.com/a", path: a, inputs: {horn: panel/horn}, outputs: [speed]}
`;

const LOOP = `for event in node:
    if event["type"] == "INPUT" and event["id"] == "speed":
        node.send_output("horn", event["value"])
`;
const indented = (text) => text.replace(/^(?=.)/gm, "    ");
const script = (call, imports = "from dora import Node") => `${imports}\nnode = ${call}\n${LOOP}`;
const PANEL = script('Node("panel")');
const WITH_MAIN = `from dora import Node\ndef main():\n${indented(`node = Node("panel")\n${LOOP}`)}`;
const GUARD = 'if __name__ == "__main__":\n    main()\n';

const rustRun = (connect) => `use dora_node_api::{DoraNode, Event, dora_core::config::NodeId};
pub fn run() {
    let id = ${connect.includes("(id)") ? 'NodeId::from("panel".to_owned())' : "0"};
    let (mut node, mut events) = DoraNode::${connect}.unwrap();
    while let Some(event) = events.recv() {
        if let Event::Input { id, metadata, data } = event {
            if id.as_str() == "speed" { node.send_output("horn".into(), metadata.parameters, data).unwrap(); }
        }
    }
}
`;
const rust = (connect) => ({
  "ui/Cargo.toml": crate("ui"),
  "ui/src/main.rs": `${rustRun(connect)}fn main() { run(); }\n`,
});

function reportOf(files, text = GRAPH) {
  const { report } = inMemory({ "graphvet.toml": "", ...files, "flow.yml": text });
  return { ...report, reason: report.unchecked.find(({ node }) => node === "panel")?.reason };
}

test.each([
  ["a script", { "ui/panel.py": PANEL }],
  ["a keyword", { "a.py": script("dora.Node(daemon_port=1, node_id='panel')", "import os, dora") }],
  ["another name for the class", { "a.py": script('DoraNode(\n  "panel",\n)', "from dora import Node as DoraNode") }],
  ["CRLF and a BOM", { "a.py": `\ufeff${PANEL.replaceAll("\n", "\r\n")}` }],
  ["a package's command", { "ui/pyproject.toml": pyproject("ui"), "ui/app.py": WITH_MAIN }],
  ["a module that a script runs", { "ui/app.py": WITH_MAIN, "ui/go.py": "from app import main\nmain()" }],
  [
    "a module that only connects",
    { "link.py": 'from dora import Node\nnode = Node("panel")\n', "go.py": `from link import node\n${LOOP}` },
  ],
  ["a script that another imports for a helper", { "ui.py": WITH_MAIN + GUARD, "extra.py": "import ui" }],
  ["a script with a test", { "app.py": WITH_MAIN + GUARD, "test_app.py": "import app\napp.main()" }],
  [
    "files that only mention the id",
    {
      "a.py": PANEL,
      "b.py": 'from dora import Node\n"""Node("panel")"""\n# Node("panel")\nNode("panel-2")',
      "ros.py": 'from rclpy.node import Node\nNode("panel")',
      "old/a.py": PANEL,
      ".gitignore": "old/",
    },
  ],
  ["Rust", rust('init_from_node_id(NodeId::from("panel".to_string()))')],
  ["Rust, with `into`", rust('init_flexible("panel".to_owned().into())')],
  ["Rust, with `parse`", rust('init_from_node_id("panel".parse().unwrap())')],
  ["Rust, with a variable", rust("init_from_node_id(id)")],
  ["Rust's builder", rust('builder().node_id(NodeId::from("panel".to_string())).build()')],
  [
    "a Rust library",
    {
      "kit/Cargo.toml": crate("kit"),
      "kit/src/lib.rs": rustRun("init_from_node_id(id)"),
      "ui/Cargo.toml": crate("ui", '[dependencies]\nkit = {path = "../kit"}'),
      "ui/src/main.rs": "fn main() { kit::run(); }",
    },
  ],
])("its ports are judged by %s", (_, files) => {
  const { warnings, reason } = reportOf(files);
  expect(reason).toBeUndefined();
  expect(warnings.map(({ code, edge }) => `${code} ${edge}`)).toEqual(["INPUT_UNHANDLED bus/speed -> panel/fuel"]);
});

test.each([
  [{}, /no Python or Rust file .* `Node\("panel"\)`/],
  [{ "a.py": script("Node(sys.argv[1])", "import sys\nfrom dora import Node") }, /as a literal/],
  [{ "a.py": script('Node("panel" + SIDE)') }, /as a literal/],
  [{ "a.py": PANEL, "b/c.py": PANEL }, /several files .*`a.py` and `b\/c.py`/],
  [{ "a.py": PANEL, ...rust("init_from_node_id(id)") }, /several files/],
  [{ "a.py": WITH_MAIN }, /no script or package was seen to reach the line of `a.py`/],
  [{ "a.py": script('dora.Node()\nNode("panel")', "import dora\nfrom rclpy.node import Node") }, /seen to reach/],
  [{ "a.py": `${PANEL}other = Node("bus")` }, /other ids too/],
  [{ "a.py": `${PANEL}def (` }, /could not be parsed/],
  [
    {
      "link.py": 'from dora import Node\nnode = Node("panel")\n',
      "go.py": `from link import node\n${LOOP}`,
      "other.py": `from link import node\n${LOOP.replace("speed", "fuel")}`,
    },
    /programs with different ports/,
  ],
])("it is unchecked where the code does not tell: %#", (files, why) => {
  const { warnings, reason } = reportOf(files);
  expect(warnings).toEqual([]);
  expect(reason).toMatch(why);
});

test("an output that it never sends is reported", () => {
  const { warnings } = reportOf({ "a.py": PANEL.replace('"horn"', '"wipers"') });
  expect(warnings.map(({ code }) => code)).toContain("OUTPUT_NEVER_SENT");
});

test("its env and its start are not judged, since a person starts it", () => {
  const files = { "a.py": `import os\nos.environ["PANEL_THEME"]\n${PANEL}` };
  const alone = "nodes:\n  - {id: panel, path: PATH, env: {PANEL_THEM: dark}}\n  - {id: b, path: dynamic}\n";
  const codesOf = (path) => reportOf(files, alone.replace("PATH", path)).warnings.map(({ code }) => code);
  expect(codesOf("a.py").sort()).toEqual(["ENV_UNREAD", "NODE_STARVED"]);
  expect(codesOf("dynamic")).toEqual([]);
});

test("what it sends is not judged either", () => {
  const files = {
    "a.py": 'import pyarrow as pa\nfrom dora import Node\nNode("panel").send_output("horn", pa.array([1]))\n',
    "b.py":
      'from dora import Node\nfor event in Node():\n    if event["type"] == "INPUT":\n        event["metadata"]["pitch"]\n',
  };
  const text =
    "nodes:\n  - {id: panel, path: PATH, outputs: [horn]}\n  - {id: b, path: b.py, inputs: {horn: panel/horn}}\n  - {id: c, path: dynamic}\n";
  const codesOf = (path) => reportOf(files, text.replace("PATH", path)).warnings.map(({ code }) => code);
  expect(codesOf("a.py")).toEqual(["MESSAGE_MISMATCH"]);
  expect(codesOf("dynamic")).toEqual([]);
});
