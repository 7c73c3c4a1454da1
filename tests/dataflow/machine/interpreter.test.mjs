import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { commandIn, doubtsOf, flowOf, Machine, nodeWith, oneScript, PYTHON } from "../../support/machine.mjs";
import { errorsOf, write } from "../../support/project.mjs";

const OPERATOR = "class Operator:\n    def on_event(self, event, send_output):\n        return 0\n";
const PYPROJECT = { "pyproject.toml": '[project]\nname = "plant"\nversion = "1"\n' };

/** Each environment that dora could choose is there. */
function crowded(fields, dora, files = {}) {
  const graph = { "flow.yml": flowOf({ pump: fields }), "pump.py": nodeWith(), "op.py": OPERATOR };
  const machine = new Machine({ ...graph, ...files }, { dora });
  for (const name of ["shell", "found", ".venv", ".dora/python-envs/pump", "miniforge/envs/lab"])
    machine.venv(name, dora);
  machine.tool("uv", `echo '${join(machine.root, "found/bin/python")}'`);
  machine.tool("conda", "exit 1");
  machine.env.CONDA_ENVS_PATH = join(machine.root, "miniforge/envs");
  return machine.activate("shell");
}

const BUILT = "build: pip install dora-rs, path: pump.py";

test.each([
  ["path: pump.py", "0.4.1", {}, "shell/bin/python3"],
  ["path: pump.py", "0.5.0", {}, "found/bin/python"],
  ["path: pump.py", "1.0.0", { python: "miniforge/envs/lab" }, "miniforge/envs/lab/bin/python3"],
  ["path: pump.py", "1.0.0", { uv: true }, ".venv/bin/python"],
  [BUILT, "0.5.0", { uv: true }, ".venv/bin/python"],
  [BUILT, "1.0.0", { uv: true }, ".dora/python-envs/pump/bin/python"],
  ["path: uv, args: run pump.py", "1.0.0", {}, ".venv/bin/python"],
  ["path: conda, args: run -n lab python pump.py", "1.0.0", {}, "miniforge/envs/lab/bin/python"],
  ["path: python3, args: pump.py", "0.5.0", {}, "shell/bin/python3"],
  ["path: python3, args: pump.py", "1.0.0", {}, ".venv/bin/python3"],
  ["path: found/bin/python, args: pump.py", "1.0.0", {}, "found/bin/python"],
])("`%s` under dora %s with %j gets %s", (fields, dora, options, python) => {
  const machine = crowded(fields, dora, PYPROJECT);
  const report = machine.preflight(options);
  expect(report.errors).toEqual([]);
  expect(relative(machine.root, report.machine.nodes.pump.python)).toBe(python);
});

test.each([
  ["op.py", "1.0.0", ".dora/python-envs/pump"],
  ["op.py", "0.5.0", ".venv"],
  ["{source: op.py, conda_env: lab}", "1.0.0", "miniforge/envs/lab"],
])("the operator %s under dora %s --uv gets %s", (python, dora, prefix) => {
  const flow = `nodes:\n  - {id: pump, operator: {python: ${python}, inputs: {tick: dora/timer/secs/1}}}\n`;
  const machine = crowded("", dora, { ...PYPROJECT, "flow.yml": flow });
  expect(machine.preflight({ uv: true }).machine.nodes.pump.python).toBe(join(machine.root, prefix, "bin/python"));
});

test("an older dora follows the link of a virtual environment's Python", () => {
  const report = crowded("path: .venv/bin/python, args: pump.py", "0.5.0").preflight();
  expect(report.machine.nodes.pump.python).toBe(PYTHON);
});

test("PATH is searched as dora does: relative folders count, and files that cannot be run do not", () => {
  const machine = oneScript();
  write(machine.root, { "notes/python": "", "notes/dora": "" });
  machine.env.PATH = `notes:.venv/bin:${machine.tools}`;
  const { ok, machine: found } = machine.preflight();
  expect([ok, found.dora.version, found.nodes.pump.python]).toEqual([
    true,
    "1.0.0",
    join(machine.root, ".venv/bin/python"),
  ]);
});

test("`python` is passed over when it is Python 2", () => {
  const machine = oneScript();
  rmSync(join(machine.root, ".venv/bin/python"));
  machine.tool("python", `echo '"python 2"'`);
  expect(machine.preflight().machine.nodes.pump.python).toBe(join(machine.root, ".venv/bin/python3"));
});

test("what `uv run` would install at launch is not reported missing", () => {
  const declaring = (names) => ({
    "pyproject.toml": `${PYPROJECT["pyproject.toml"]}dependencies = ${JSON.stringify(names)}\n`,
  });
  const machine = crowded("path: pump.py", "1.0.0", { "pump.py": nodeWith("import yaml"), ...declaring(["pyyaml"]) });
  expect(doubtsOf(machine.preflight({ uv: true }))).toEqual([
    expect.stringContaining("lacks `yaml`, which the update that uv makes"),
  ]);
  write(machine.root, declaring(["dora-rs"]));
  expect(machine.preflight({ uv: true }).errors.map(commandIn)).toEqual(["uv add PyYAML"]);
});

describe("a program that is not there", () => {
  test("all that the build has not made is one finding", () => {
    const machine = oneScript();
    write(machine.root, { "flow.yml": flowOf({ pump: BUILT, drain: "build: pip install drains, path: run-drain" }) });
    const { errors } = machine.preflight({ uv: true });
    expect(errors).toMatchObject([{ code: "BUILD_NOT_RUN", hint: "Run `dora build flow.yml --uv`." }]);
    expect(errors[0].detail).toMatch(/`pump` and `drain` need .*`run-drain`/);
  });

  test("the hint first makes what the build's installer needs", () => {
    const machine = new Machine({ "flow.yml": flowOf({ drain: "build: pip install drains, path: run-drain" }) });
    machine.tool("python3", `exec '${PYTHON}' "$@"`);
    machine.tool("uv", "exit 2");
    const command = (options) => commandIn(machine.preflight(options).errors[0]);
    expect(command({ uv: true })).toMatch(/^uv venv .* && \. \.venv\/bin\/activate && dora build flow\.yml --uv$/);
    machine.venv(".venv").activate(".venv");
    expect(command({ uv: true })).toBe("dora build flow.yml --uv");
    expect(command()).toMatch(/\.venv\/bin\/python3 .*pip && dora build flow\.yml$/);
  });

  test("a command of an environment that is not active", () => {
    const machine = new Machine({ "flow.yml": flowOf({ pump: "path: run-pump" }) }).venv(".venv");
    machine.install(
      ".venv",
      "pump",
      "1",
      { "pump.py": "def main(): pass\n" },
      { scripts: { "run-pump": "pump:main" } },
    );
    const { errors } = machine.preflight();
    expect(errors).toMatchObject([{ code: "PATH_MISSING" }]);
    expect([machine.runs("run-pump"), machine.runs(`${commandIn(errors[0])} && run-pump`)]).toEqual([false, true]);
  });

  test("the Python of a script whose environment was moved", () => {
    const machine = new Machine({ "flow.yml": flowOf({ pump: "path: run-pump" }) });
    machine.script(join(machine.tools, "run-pump"), "#!/moved/bin/python\n");
    expect(errorsOf(machine.preflight())).toEqual(["PATH_NOT_RUNNABLE"]);
  });
});

test("a script of the project that is called python is not started", () => {
  const machine = new Machine({
    "flow.yml": flowOf({ pump: "path: bin/python, args: pump.py" }),
    "pump.py": nodeWith(),
  });
  machine.script(join(machine.root, "bin/python"), "#!/bin/sh\n: > ran\n");
  expect(doubtsOf(machine.preflight())).toEqual([expect.stringContaining("is a script of the project")]);
  expect(machine.runs("test -e ran")).toBe(false);
});
