// Projects that are hard for their size. Each gives its files for a size `n`, and the command's arguments.
const lines = (n, line) => Array.from({ length: n }, (_, index) => line(index)).join("");
const filesOf = (n, entries) => Object.fromEntries(Array.from({ length: n }, (_, index) => entries(index)).flat());
const VALIDATE = ["validate", "--json", "flow.yml"];
const VOCABULARY = { "registry/schema/schemas.toml": '[text]\narrow = "Utf8"\nshape = "[1]"\n' };

const relay = (id, source) =>
  `  - id: ${id}\n    path: dynamic\n    inputs:\n      data: ${source}/data\n    outputs: [data]\n`;

const manifest = (id, source) => [
  `registry/manifests/${id}.yaml`,
  `{id: ${id}, kind: node, provides: [work], inputs: {}, outputs: {data: {schema: text}}, safety_class: decision, eval: null, origin: local, source: "${source}"}\n`,
];

const pythonNode = (top, body) =>
  `from dora import Node\n${top}\nnode = Node()\nfor event in node:\n    if event["id"] == "tick":\n${body}`;
const send = (name) => `        node.send_output(${name}, event["value"])\n`;
/** `reader` makes an output matter, and `extra` is an input that the code does not handle. */
const flowOf = (fields) =>
  `nodes:\n  - id: maker\n${fields}    inputs:\n      tick: dora/timer/secs/1\n      extra: reader/extra\n    outputs: [data]\n  - {id: reader, path: dynamic, inputs: {data: maker/data}, outputs: [extra]}\n`;
const SCRIPT_FLOW = flowOf("    path: maker.py\n");
const RUST_NODE = `fn main() {
    let (mut node, mut events) = dora_node_api::DoraNode::init_from_env().unwrap();
    while let Some(Event::Input { id, metadata, data }) = events.recv() {
        if id.as_str() == "tick" { node.send_output("data".into(), metadata.parameters, data.0).unwrap(); }
    }
}
`;

/** `size` is the larger of the two that are run. `finds` is a text that the output must hold. */
export const SHAPES = {
  "nodes, each with a misspelt source": {
    size: 90_000,
    finds: "INPUT_NO_PRODUCER",
    files: (n) => ({ "flow.yml": `nodes:\n${lines(n, (i) => relay(`worker_${i}`, `wroker_${(i + 1) % n}`))}` }),
  },
  "nodes with long ids, one unknown source": {
    size: 50_000,
    finds: "nearest name",
    files: (n) => {
      const id = (i) => `${"long_name_".repeat(8)}${String(i).padStart(7, "0")}_stage`;
      return { "flow.yml": `nodes:\n${lines(n, (i) => relay(id(i), i > 0 ? id(i - 1) : `${id(n - 1)}x`))}` };
    },
  },
  "nodes with one id, drawn": {
    size: 20_000,
    args: ["graph", "flow.yml", "--format", "dot"],
    finds: "NODE_ID_DUPLICATE",
    files: (n) => ({ "flow.yml": `nodes:\n${lines(n, () => "  - {id: same, path: dynamic}\n")}` }),
  },
  "manifests with one source": {
    size: 4000,
    finds: "MANIFEST_MISSING",
    files: (n) => ({
      ...VOCABULARY,
      "work.py": "",
      ...filesOf(n, (i) => [manifest(`vetted-${i}`, "work.py")]),
      "flow.yml": `nodes:\n${lines(n, (i) => `  - {id: other${i}, path: work.py, outputs: [data]}\n`)}`,
    }),
  },
  "manifests with one capability": {
    size: 2000,
    finds: "INSTALL_MISSING",
    files: (n) => ({
      ...VOCABULARY,
      "work.py": "",
      ...filesOf(n, (i) => [manifest(`work-${i}`, i % 2 ? "work.py" : `pip:not-installed-${i}`)]),
      "flow.yml": `nodes:\n${lines(n / 2, (i) => `  - {id: work-${2 * i}, path: not-installed-${2 * i}, outputs: [data]}\n`)}`,
    }),
  },
  "unlisted outputs, patched": {
    size: 1000,
    args: ["validate", "flow.yml", "--format", "patch"],
    finds: (n) => lines(n, (i) => `, out_${i}`),
    files: (n) => ({
      "maker.py": pythonNode("", send('"data"') + lines(n, (i) => send(`"out_${i}"`))),
      "flow.yml": `nodes:\n  - {id: maker, path: maker.py, inputs: {tick: dora/timer/secs/1}, outputs: [data]}\n${lines(n, (i) => `  - {id: reader${i}, path: dynamic, inputs: {value: maker/out_${i}}}\n`)}`,
    }),
  },
  "source files": {
    size: 2000,
    finds: "OUTPUT_NEVER_SENT",
    files: (n) => ({
      ...filesOf(n, (i) => [[`nodes/node_${i}.py`, pythonNode("", send(`"data_${i}"`))]]),
      "flow.yml": `nodes:\n${lines(n, (i) => `  - {id: n${i}, path: nodes/node_${i}.py, inputs: {tick: dora/timer/secs/1}, outputs: [result]}\n  - {id: r${i}, path: dynamic, inputs: {x: n${i}/result}}\n`)}`,
    }),
  },
  "nodes that pass a message on": {
    size: 20_000,
    finds: "MESSAGE_MISMATCH",
    files: (n) => {
      const source = (i) => (i > 0 ? `relay${i - 1}/data` : "dora/timer/secs/1");
      const node = (id, path, i) => `  - {id: ${id}, path: ${path}, inputs: {tick: ${source(i)}}, outputs: [data]}\n`;
      return {
        "relay.py": pythonNode("", send('"data"')),
        "reader.py": pythonNode("", '        print(event["value"][0])\n'),
        "flow.yml": `nodes:\n${lines(n, (i) => node(`relay${i}`, "relay.py", i))}${node("reader", "reader.py", n)}`,
      };
    },
  },
  "functions in one source file": {
    size: 30_000,
    finds: "maker",
    files: (n) => ({
      "maker.py": pythonNode(
        lines(n, (i) => `def step_${i}(value):\n    return value * ${i} + len(str(value))\n`),
        send('"data"'),
      ),
      "flow.yml": SCRIPT_FLOW,
    }),
  },
  "imports in a row": {
    size: 1500,
    finds: "maker",
    files: (n) => ({
      ...filesOf(n, (i) => [[`step_${i}.py`, i < n - 1 ? `from step_${i + 1} import NAME\n` : 'NAME = "data"\n']]),
      "maker.py": pythonNode("from step_0 import NAME", send("NAME")),
      "flow.yml": SCRIPT_FLOW,
    }),
  },
  "packages in a Cargo workspace": {
    size: 5000,
    finds: "INPUT_UNHANDLED",
    files: (n) => ({
      "Cargo.toml": '[workspace]\nmembers = ["crates/*"]\n',
      ...filesOf(n, (i) => [
        [`crates/node${i}/Cargo.toml`, `[package]\nname = "node${i}"\n`],
        [`crates/node${i}/src/main.rs`, RUST_NODE],
      ]),
      "flow.yml": flowOf(`    build: cargo build -p node${n - 1}\n    path: target/debug/node${n - 1}\n`),
    }),
  },
  "crates in a lock, each run by a node": {
    size: 2000,
    finds: "DORA_VERSION",
    files: (n) => {
      const version = (i) => (i % 2 ? "0.3.12" : "0.3.13");
      const entry = (name, number, rest) => `[[package]]\nname = "${name}"\nversion = "${number}"\n${rest}\n\n`;
      return {
        "Cargo.toml": '[workspace]\nmembers = ["crates/*"]\n',
        "Cargo.lock":
          lines(2, (i) => entry("dora-node-api", version(i), 'source = "registry+https://example.com"')) +
          lines(n, (i) => entry(`node${i}`, "0.1.0", `dependencies = ["dora-node-api ${version(i)}"]`)),
        ...filesOf(n, (i) => [
          [`crates/node${i}/Cargo.toml`, `[package]\nname = "node${i}"\n[dependencies]\ndora-node-api = "0.3"\n`],
          [`crates/node${i}/src/main.rs`, "fn main() {}\n"],
        ]),
        "flow.yml": `nodes:\n${lines(n, (i) => `  - {id: node${i}, build: cargo build -p node${i}, path: target/debug/node${i}}\n`)}`,
      };
    },
  },
  "packages in a uv lock": {
    size: 100_000,
    finds: '"version":"0.3.12"',
    files: (n) => {
      const entry = (name, version) => `[[package]]\nname = "${name}"\nversion = "${version}"\n\n`;
      return {
        "uv.lock": lines(n, (i) => entry(`library${i}`, "1.0")) + entry("dora-rs", "0.3.12"),
        "flow.yml": flowOf("    path: dynamic\n"),
      };
    },
  },
  "lines of requirements": {
    size: 50_000,
    finds: '"version":"0.3.12"',
    files: (n) => ({
      "requirements.txt": `${lines(n, (i) => `library${i}>=1.${i}\n`)}dora-rs==0.3.12\n`,
      "flow.yml": flowOf("    build: pip install -r requirements.txt\n    path: maker\n"),
    }),
  },
  "variables in a dotenv file, each in use": {
    size: 50_000,
    args: [...VALIDATE, "--dotenv", ".env"],
    finds: "ENV_UNSET",
    files: (n) => ({
      ".env": lines(n - 1, (i) => `VALUE_${i}="${i}"\n`),
      "flow.yml": flowOf(`    path: dynamic\n    env:\n${lines(n, (i) => `      KEY_${i}: $VALUE_${i}\n`)}`),
    }),
  },
  "modules that Python is asked for": {
    size: 5000,
    args: ["preflight", "--json", "flow.yml"],
    finds: "PACKAGE_MISSING",
    files: (n) => ({
      "maker.py": pythonNode(
        lines(n, (i) => `import absent_${i}\n`),
        send('"data"'),
      ),
      "flow.yml": SCRIPT_FLOW,
    }),
  },
  "rows of a Python table": {
    size: 30_000,
    finds: "maker",
    files: (n) => ({
      "maker.py": pythonNode(
        `TABLE = [\n${lines(n, (i) => `    ("joint_${i}", ${i}.5, [1, 2, 3]),\n`)}]`,
        send('"data"'),
      ),
      "flow.yml": SCRIPT_FLOW,
    }),
  },
  "packages in a uv workspace": {
    size: 3000,
    finds: "INPUT_UNHANDLED",
    files: (n) => ({
      "pyproject.toml": '[tool.uv.workspace]\nmembers = ["nodes/*"]\n',
      ...filesOf(n, (i) => [
        [`nodes/n${i}/pyproject.toml`, `[project]\nname = "n${i}"\nscripts = {start = "app:main"}\n`],
        [`nodes/n${i}/app.py`, pythonNode("import numpy", send('"data"'))],
      ]),
      "flow.yml": flowOf(`    path: uv\n    args: run --package n${n - 1} start\n`),
    }),
  },
  "folders in a CMake project": {
    size: 3000,
    finds: "PATH_NOT_BUILT",
    files: (n) => ({
      "CMakeLists.txt": `add_executable(maker maker.c)\n${lines(n, (i) => `add_subdirectory(part${i})\n`)}`,
      ...filesOf(n, (i) => [[`part${i}/CMakeLists.txt`, `add_library(part${i} STATIC part.c)\n`]]),
      "flow.yml": flowOf("    build: cmake -B build\n    path: build/makre\n"),
    }),
  },
  "files in a monorepo": {
    size: 100_000,
    finds: "BUILD_INVALID",
    files: (n) => ({
      ...filesOf(n, (i) => [[`teams/team_${i % 50}/part_${i % 2000}/file_${i}.py`, ""]]),
      "packages/maker/pyproject.toml": '[project]\nname = "maker"\nscripts = {maker = "maker:main"}\n',
      "flow.yml": flowOf("    build: pip install -e maker\n    path: maker\n"),
    }),
  },
};

export const argumentsOf = (shape) => shape.args ?? VALIDATE;
