// Small projects for the tests of builds, programs and contracts.
import { validateFile } from "../../dist/index.mjs";
import { folder, patched, textOf } from "./project.mjs";

export const PYTHON = `from dora import Node

def main():
    node = Node()
    for event in node:
        if event["type"] == "INPUT" and event["id"] == "tick":
            node.send_output("beat", event["value"])

if __name__ == "__main__":
    main()
`;

export const RUST = `use dora_node_api::DoraNode;
fn main() {
    let (_node, mut events) = DoraNode::init_from_env().unwrap();
    while events.recv().is_some() {}
}
`;

export const C = `#include "node_api.h"
int main() {
  void *context = init_dora_context_from_env();
  while (dora_next_event(context)) {}
}
`;

export const pyproject = (command, entry = "app:main") =>
  `[project]\nname = "x"\n[project.scripts]\n${command} = "${entry}"\n`;
export const crate = (name, more = "") => `[package]\nname = "${name}"\nversion = "0.1.0"\n${more}`;
export const pythonPackage = (at, command) => ({
  [`${at}/pyproject.toml`]: pyproject(command),
  [`${at}/app.py`]: PYTHON,
});
export const rustPackage = (at, name) => ({ [`${at}/Cargo.toml`]: crate(name), [`${at}/src/main.rs`]: RUST });
export const WORKSPACE = {
  "Cargo.toml": '[workspace]\nmembers = ["crates/*"]\n',
  ...rustPackage("crates/pump", "pump"),
  ...rustPackage("crates/air", "blower"),
};

/** A graph of nodes that a timer wakes, each given as the lines of its other fields. */
export function graph(...nodes) {
  const entry = (fields, index) => {
    const inputs = /^(inputs|operator):/m.test(fields) ? "" : "\ninputs: {tick: dora/timer/secs/1}";
    return `  - ${`id: n${index}\n${fields}${inputs}`.replaceAll("\n", "\n    ")}\n`;
  };
  return `nodes:\n${nodes.map(entry).join("")}`;
}

export function project(text, files = {}, { name = "flow.yml", ...options } = {}) {
  const root = folder({ "graphvet.toml": "", ...files, [name]: text });
  const report = () => validateFile(name, { cwd: root, ...options });
  const findings = () => {
    const { errors, warnings } = report();
    return [...errors, ...warnings];
  };
  return {
    root,
    report,
    findings,
    codes: () =>
      findings()
        .map(({ code }) => code)
        .sort()
        .join(" "),
    reasons: (what = "program") =>
      (report().unchecked ?? []).filter((each) => each.what === what).map(({ reason }) => reason),
    patched: () => patched(textOf(root, name), { name, root, ...options }),
  };
}
