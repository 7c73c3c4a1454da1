// Checks one node against its code, in memory.
import { inMemory } from "./internals.mjs";

const LAUNCH = {
  py: "path: node.py",
  rs: "path: target/debug/app\n    build: cargo build -p app",
  c: "path: app\n    build: cc node.c -o app",
  cc: "path: app\n    build: c++ node.cc -o app",
};
const OPERATOR = {
  py: "python: node.py",
  rs: "shared-library: target/debug/app\n      build: cargo build -p app",
  c: "shared-library: app\n      build: cc -shared node.c -o libapp.so",
  cc: "shared-library: app\n      build: c++ -shared node.cc -o libapp.so",
};
const CARGO = '[package]\nname = "app"\nversion = "0.1.0"\n';
const CODE_RULES = /^(INPUT_UNHANDLED|OUTPUT_NEVER_SENT|NODE_STARVED|ENV_UNREAD|ENV_REQUIRED)$/;

/** A graph in which `subject` has these ports, and another node reads each output. */
export function graphFor(language, { inputs = [], outputs = [], env = {}, timer = "tick", isOperator } = {}) {
  const wires = [...inputs.map((name) => `${name}: feed/data`), ...(timer ? [`${timer}: dora/timer/secs/1`] : [])];
  const ports = [`inputs: {${wires.join(", ")}}`, `outputs: [${outputs}]`];
  const body = isOperator
    ? ["operator:", OPERATOR[language], ...ports].join("\n      ")
    : [LAUNCH[language], ...ports].join("\n    ");
  return `nodes:
  - {id: feed, path: dynamic, outputs: [data]}
  - id: subject
    env: ${JSON.stringify(env)}
    ${body}
  - {id: sink, path: dynamic, inputs: {${outputs.map((name, index) => `in${index}: subject/${name}`).join(", ")}}}
`;
}

export function filesFor(language, code, { isOperator, files, ...ports } = {}) {
  const manifest = isOperator ? `${CARGO}[lib]\ncrate-type = ["cdylib"]\n` : CARGO;
  const own =
    language === "rs"
      ? { "Cargo.toml": manifest, [isOperator ? "src/lib.rs" : "src/main.rs"]: code }
      : { [`node.${language}`]: code };
  return { "graphvet.toml": "", "flow.yml": graphFor(language, { ...ports, isOperator }), ...own, ...files };
}

export const inspectNode = (language, code, setup = {}) =>
  inMemory(filesFor(language, code, setup), { env: setup.machineEnv });

/** What the code rules say, in short: `INPUT_UNHANDLED pose`, or `unchecked outputs`. */
export function verdictOf(language, code, setup) {
  const { report } = inspectNode(language, code, setup);
  const nameIn = ({ code, detail }) =>
    [...detail.matchAll(/`(.+?)`/g)][code === "OUTPUT_NEVER_SENT" || code === "NODE_STARVED" ? 0 : 1][1];
  return [
    ...report.errors.map(({ code }) => code),
    ...report.warnings
      .filter(({ code }) => CODE_RULES.test(code))
      .map((finding) => `${finding.code} ${nameIn(finding)}`),
    ...(report.unchecked ?? []).filter(({ node }) => node === "subject").map(({ what }) => `unchecked ${what}`),
  ];
}

const indented = (text, by) => text.replaceAll("\n", `\n${" ".repeat(by)}`);

/** A node whose loop runs `body` for each input, with `name` as the input's id. */
export const LOOPS = {
  py: (body, before = "") => `import os
from dora import Node
${before}
node = Node()
for event in node:
    if event["type"] != "INPUT":
        continue
    name = event["id"]
    ${indented(body, 4)}
`,
  rs: (body, before = "") => `use dora_node_api::{DoraNode, Event};
${before}
fn main() -> eyre::Result<()> {
    let (mut node, mut events) = DoraNode::init_from_env()?;
    while let Some(event) = events.recv() {
        match event {
            Event::Input { id: name, metadata, data } => { ${body} }
            Event::Stop(_) => { shutdown(); break; }
            other => eprintln!("{other:?}"),
        }
    }
    Ok(())
}
`,
  c: (body, before = "") => `#include "node_api.h"
${before}
int main() {
    void *node = init_dora_context_from_env();
    for (;;) {
        void *event = dora_next_event(node);
        if (event == NULL) return 1;
        if (read_dora_event_type(event) == DoraEventType_Input) {
            char *name, *data;
            size_t length, size;
            read_dora_input_id(event, &name, &length);
            read_dora_input_data(event, &data, &size);
            ${body}
        }
        free_dora_event(event);
    }
}
`,
  cc: (body, before = "") => `#include "dora-node-api.h"
${before}
int main() {
    auto node = init_dora_node();
    while (true) {
        auto event = next_event(node.events);
        if (event_type(event) != DoraEventType::Input) break;
        auto input = event_as_input(std::move(event));
        std::string name(input.id);
        ${body}
    }
}
`,
};
