import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commandIn, doubtsOf, flowOf, Machine, nodeWith, oneScript } from "../../support/machine.mjs";
import { errorsOf, write } from "../../support/project.mjs";

describe("DORA_VERSION", () => {
  const withApi = (dora, api, files) => {
    const machine = new Machine(
      { "flow.yml": flowOf({ a: "path: n.py", b: "path: n.py" }), "n.py": nodeWith(), ...files },
      { dora },
    );
    return machine.venv(".venv", api).install(".venv", "pip", "1", { "pip.py": "" }).activate(".venv");
  };

  test.each([
    ["0.4.1", "0.4.0", []],
    ["1.0.0-rc.4", "1.0.0rc4", []],
    ["0.4.1", "0.5.0", [".venv/bin/python3 -m pip install dora-rs==0.4.1"]],
    [null, "0.5.0", [".venv/bin/python -m pip install dora-rs-cli==0.5.0"]],
  ])("dora %s with dora-rs %s", (dora, api, commands) => {
    expect(withApi(dora, api).preflight().errors.map(commandIn)).toEqual(commands);
  });

  test("where the project pins its dora-rs, the hint changes dora", () => {
    const pinned = {
      "pyproject.toml": '[project]\nname = "plant"\nversion = "1"\ndependencies = ["dora-rs==0.5.0"]\n',
    };
    const { errors } = withApi("1.0.0", "0.5.0", pinned).preflight();
    expect(errors.map(commandIn)).toEqual([".venv/bin/python -m pip install dora-rs-cli==0.5.0"]);
  });

  test("an operator needs exactly dora's version", () => {
    const files = {
      "flow.yml": "nodes:\n  - {id: a, operator: {python: op.py, inputs: {tick: dora/timer/secs/1}}}\n",
      "op.py": "class Operator:\n    def on_event(self, event, send_output):\n        return 0\n",
    };
    expect(errorsOf(withApi("0.4.1", "0.4.0", files).preflight())).toEqual(["DORA_VERSION"]);
  });

  test("a crate is compared by its lock", () => {
    const machine = new Machine({
      "flow.yml": flowOf({ pump: "build: cargo build, path: target/debug/pump" }),
      "Cargo.toml": '[package]\nname = "pump"\n[dependencies]\ndora-node-api = "0.3.9"\n',
      "Cargo.lock": `[[package]]\nname = "pump"\nversion = "0.0.0"\ndependencies = ["dora-node-api"]\n
[[package]]\nname = "dora-node-api"\nversion = "0.3.13"\nsource = "registry+https://example.org/index"\n`,
      "src/main.rs": "fn main() {}\n",
    });
    machine.script(join(machine.root, "target/debug/pump"), "");
    expect(machine.preflight().errors).toMatchObject([
      { code: "DORA_VERSION", detail: expect.stringMatching(/0\.3\.13.*1\.0\.0/) },
    ]);
    machine.tool("dora", "echo dora-cli 0.3.13; echo dora-message: 0.6.0");
    expect(machine.preflight().errors).toEqual([]);
  });

  test("the dora that is here judges the graph, unless one is named", () => {
    const machine = withApi("0.3.13", "0.3.13", { "flow.yml": flowOf({ a: "path: n.py, restart_policy: never" }) });
    expect(errorsOf(machine.preflight())).toEqual(["GRAPH_INVALID"]);
    expect(errorsOf(machine.preflight({ dora: "0.5.0" }))).toEqual([]);
  });
});

describe("DEVICE_MISSING", () => {
  const withFields = (fields, files) =>
    new Machine({ "flow.yml": flowOf({ pump: `path: pump.py, ${fields}` }), "pump.py": "", ...files })
      .venv(".venv")
      .activate(".venv");

  test.each([
    ["args: --port=/dev/ttyGONE1", 1],
    ['env: {PORTS: "/dev/null,/dev/ttyGONE1,/dev/ttyGONE2"}, args: /dev/ttyGONE1', 2],
    [`env: {PORT: "\${UNSET_PORT:-/dev/ttyGONE1}"}`, 1],
    ['env: {A: /dev/shm/frames, B: "/dev/video%d", C: "/dev/ttyGONE*", D: "/dev/null:9600", E: /dev/stdout}', 0],
  ])("%s", (fields, count) => {
    expect(
      withFields(fields)
        .preflight()
        .errors.map(({ code }) => code),
    ).toEqual(Array(count).fill("DEVICE_MISSING"));
  });

  test("a value from the dotenv file is checked, and not shown", () => {
    const report = withFields('env: {PORT: "$ARM"}', { "arm.env": "ARM=/dev/ttyHIDDEN7\n" }).preflight({
      dotenv: "arm.env",
    });
    expect(errorsOf(report)).toEqual(["DEVICE_MISSING"]);
    expect(JSON.stringify(report)).not.toContain("HIDDEN");
  });
});

test("a folder from the dotenv file is in no message", () => {
  const machine = oneScript();
  write(machine.root, {
    "path.env": "PYTHONPATH=HIDDEN\n",
    "HIDDEN/dora.py": "class Node: pass\n",
    "uv.env": "UV_PROJECT_ENVIRONMENT=HIDDEN\n",
  });
  const reports = ["path.env", "uv.env"].map((dotenv) => machine.preflight({ dotenv }));
  expect(reports.map(errorsOf)).toEqual([["PACKAGE_MISSING"], []]);
  expect(doubtsOf(reports[1])).toEqual([expect.stringContaining("the dotenv file sets `UV_PROJECT_ENVIRONMENT`")]);
  expect(JSON.stringify(reports)).not.toContain("HIDDEN");
});

describe("a program that does not answer leaves the node unchecked", () => {
  test.each([
    ["exit 3", "failed (exit status 3)"],
    ["kill -KILL $$", "crashed (SIGKILL)"],
    [`echo '{"facts": 7}'`, "did not answer as Python does"],
  ])("an interpreter that does `%s`", (lines, reason) => {
    const machine = new Machine({ "flow.yml": flowOf({ pump: "path: pump.py" }), "pump.py": nodeWith() });
    machine.tool("python", lines);
    const report = machine.preflight();
    expect([report.ok, report.machine.nodes.pump.version]).toEqual([true, null]);
    expect(doubtsOf(report)).toEqual([expect.stringContaining(reason)]);
  });

  test("a uv that prints no path", () => {
    const machine = oneScript();
    machine.tool("uv", "echo ready");
    expect(doubtsOf(machine.preflight())).toEqual(["pump: `uv python find` did not print a path"]);
  });

  test("a dora that hangs, and one that prints rubbish", () => {
    const machine = oneScript();
    machine.tool("dora", "/bin/sleep 60");
    expect(doubtsOf(machine.preflight())).toEqual(["pump: `dora --version` gave no answer in 4 s"]);
    machine.tool("dora", "echo usage: dora run 1.2.3");
    const report = machine.preflight({ denyUnchecked: true });
    expect([report.machine.dora.version, errorsOf(report)]).toEqual([null, ["NODE_UNCHECKED"]]);
  }, 20_000);
});

test("a warning that stops a node is an error, keeps its fix, and can be turned off", () => {
  const machine = oneScript("import valves");
  write(machine.root, { "flow.yml": flowOf({ pump: "path: pump.py", drain: "path: pmup.py" }) });
  expect(machine.preflight().errors).toMatchObject([
    { code: "PACKAGE_MISSING" },
    { code: "PATH_MISSING", hint: expect.stringContaining("pump.py") },
  ]);
  write(machine.root, {
    "graphvet.toml": 'ignore_warnings = ["PATH_MISSING"]\n',
    "flow.yml": flowOf({ pump: "path: pump.py", drain: "path: pmup.py" }).replace(
      "}}\n",
      "}}  # graphvet: ignore PACKAGE_MISSING\n",
    ),
  });
  expect(machine.preflight()).toMatchObject({ ok: true, warnings: [] });
});
