// Small Python and Rust nodes in memory, and what graphvet learns of their messages.
import { dump } from "js-yaml";
import { inMemory, internals } from "./internals.mjs";

const indented = (text, by) => text.replaceAll("\n", `\n${" ".repeat(by)}`);

const PYTHON_IMPORTS = `import json, os, sys, threading, time
import numpy as np
import pyarrow as pa
from dora import DoraStatus, Node
import library
`;

/** A whole Python program. `library` stands for code that cannot be read. */
export const script = (code) => ({ py: PYTHON_IMPORTS + code });

/** A Python node that runs `body` for each input, with its `name`, `value` and `metadata`. */
export const py = (body, before = "") =>
  script(`node = Node()
${before}
for event in node:
    if event["type"] != "INPUT":
        continue
    name, value, metadata = event["id"], event["value"], event["metadata"]
    ${indented(body, 4)}
`);

/** A Python operator. */
export const operator = (body, init = "pass") => ({
  isOperator: true,
  ...script(`class Operator:
    def __init__(self):
        ${indented(init, 8)}
    def on_event(self, event, send_output):
        if event["type"] == "INPUT":
            name, value, metadata = event["id"], event["value"], event["metadata"]
            ${indented(body, 12)}
        return DoraStatus.CONTINUE
`),
});

/** A Rust node that runs `body` for each input. `before` stands in `main`, and `items` above it. */
export const rs = (body, before = "", items = "") => ({
  rs: `use dora_node_api::{dora_core::config::DataId, DoraNode, Event, IntoArrow, MetadataParameters, Parameter};
${items}
fn main() -> eyre::Result<()> {
    let (mut node, mut events) = DoraNode::init_from_env()?;
    let out = DataId::from("out".to_owned());
    ${before}
    while let Some(event) = events.recv() {
        match event {
            Event::Input { id, metadata, data } => { ${body} }
            Event::Stop(_) => break,
            _ => {}
        }
    }
    Ok(())
}
`,
});

export const TIMER = "dora/timer/millis/100";

/** Each node is `[code, inputs, outputs]`. One with no code is started by hand. */
export function projectOf(nodes) {
  const files = { "graphvet.toml": "" };
  const written = Object.entries(nodes).map(([id, [code, inputs = {}, outputs = []]]) => {
    if (code?.py) files[`${id}.py`] = code.py;
    if (code?.isOperator) return { id, operator: { python: `${id}.py`, inputs, outputs } };
    if (!code?.rs) return { id, path: code ? `${id}.py` : "dynamic", inputs, outputs };
    files[`${id}/Cargo.toml`] = `[package]\nname = "${id}"\nversion = "0.1.0"\n`;
    files[`${id}/src/main.rs`] = code.rs;
    const build = `cargo build --manifest-path ${id}/Cargo.toml`;
    return { id, build, path: `${id}/target/debug/${id}`, inputs, outputs };
  });
  return { ...files, "flow.yml": dump({ nodes: written }) };
}

export const inspectNodes = (nodes) => inMemory(projectOf(nodes));

function lastEdgeOf(nodes) {
  const { flow } = inspectNodes(nodes).examined;
  return [flow.edges.at(-1), flow];
}

/** What the output `out` carries, such as `uint8 {height, width}`. A `?` is unknown. */
export function sentBy(code, inputs = { tick: TIMER }) {
  const nodes = { feed: [undefined, {}, ["data"]], sender: [code, inputs, ["out", "other"]] };
  const message = internals.messageOn(...lastEdgeOf({ ...nodes, sink: [undefined, { data: "sender/out" }] }));
  const { type, metadata } = internals.summarize(message) ?? {};
  return `${type ?? "?"} {${metadata?.join(", ") ?? "?"}}`;
}

/** What the code demands of the input `data`, such as `item, key width`. */
export function neededBy(code) {
  const nodes = { feed: [undefined, {}, ["data"]], reader: [code, { data: "feed/data" }, ["out"]] };
  const needs = internals.needsOf(...lastEdgeOf(nodes));
  return needs
    .map(({ at: _, ...need }) => Object.values(need).join(" "))
    .sort()
    .join(", ");
}
