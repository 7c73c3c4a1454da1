// A Rust node that is also a Python package, as maturin builds it.

import { describe, expect, test } from "vitest";
import { inMemory } from "../../../support/internals.mjs";
import { py } from "../../../support/messages.mjs";
import { edit } from "../../../support/project.mjs";

const LIBRARY = `use dora_node_api::{DoraNode, Event};
pub fn serve() -> eyre::Result<()> {
    let (_node, mut events) = DoraNode::init_from_env()?;
    while let Some(event) = events.recv() {
        if let Event::Input { id, data, .. } = event {
            if id.as_str() == "level" { record(f32::try_from(&data)?); }
        }
    }
    Ok(())
}

#[cfg(feature = "python")]
#[pyfunction]
fn run(_py: Python) -> eyre::Result<()> { serve() }

#[cfg(feature = "python")]
#[pymodule]
fn tank(m: Bound<'_, PyModule>) -> PyResult<()> { m.add_function(wrap_pyfunction!(run, &m)?) }
`;

function warningsFor(launch, sent, library = LIBRARY) {
  const { report } = inMemory({
    "graphvet.toml": "",
    "flow.yml": `nodes:
  - {id: gauge, path: gauge.py, inputs: {tick: dora/timer/secs/1}, outputs: [level]}
  - {id: tank, ${launch}, inputs: {level: gauge/level}}
`,
    "gauge.py": py(`node.send_output("level", ${sent})`).py,
    "tank/Cargo.toml": '[package]\nname = "tank"\nversion = "0.1.0"\n',
    "tank/pyproject.toml":
      '[build-system]\nbuild-backend = "maturin"\n[project]\nname = "tank"\nscripts = { tank-node = "tank:run" }\n',
    "tank/src/lib.rs": library,
    "tank/src/main.rs": "fn main() -> eyre::Result<()> { tank::serve() }",
  });
  expect([report.errors, report.unchecked]).toEqual([[], undefined]);
  return report.warnings.map(({ code }) => code);
}

const BY_PIP = "path: tank-node, build: pip install -e tank";
const TEXT = 'pa.array(["full"])';

describe.each([
  ["pip", BY_PIP],
  ["cargo", "path: tank/target/debug/tank, build: cargo build --manifest-path tank/Cargo.toml"],
])("built by %s", (_, launch) => {
  test("it needs what its code reads", () => expect(warningsFor(launch, TEXT)).toEqual(["MESSAGE_MISMATCH"]));

  test("the right type passes", () => expect(warningsFor(launch, "pa.array([0.5], pa.float32())")).toEqual([]));
});

test.each([
  ["has another name in Python", edit(LIBRARY, "fn run", '#[pyo3(name = "run")]\nfn start')],
  [
    "stands in a `#[pymodule] mod`",
    LIBRARY.replace(/#\[pyfunction\]\n(.*)[^$]*/, "#[pymodule]\nmod tank { #[pyfunction] $1 }"),
  ],
])("an entry that %s is followed", (_, library) => {
  expect(warningsFor(BY_PIP, TEXT, library)).toEqual(["MESSAGE_MISMATCH"]);
});

const NEEDS_PORT = edit(LIBRARY, "let (_node", 'let port = std::env::var("PORT").unwrap();\n    let (_node');
const SETS_PORT = 'std::env::set_var("PORT", "1");';
const NUMBER = "pa.array([0.5], pa.float32())";

test("a variable that nothing sets is required", () => {
  expect(warningsFor(BY_PIP, NUMBER, NEEDS_PORT)).toEqual(["ENV_REQUIRED"]);
});

test.each([
  ["the `#[pymodule]` function", edit(NEEDS_PORT, "{ m.add", `{ ${SETS_PORT} m.add`)],
  [
    "an entry whose name in Python is that of another function",
    NEEDS_PORT.replace(/fn run(.*)\{/, `#[pyo3(name = "run")]\nfn start$1{ ${SETS_PORT}`).replaceAll("serve", "run"),
  ],
])("%s may set a variable", (_, library) => {
  expect(warningsFor(BY_PIP, NUMBER, library)).toEqual([]);
});
