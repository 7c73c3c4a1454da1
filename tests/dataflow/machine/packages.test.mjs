// The interpreter is the judge: each verdict on imports is compared with a real start of the node.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commandIn, DORA_API, doubtsOf, flowOf, Machine, nodeWith, oneScript } from "../../support/machine.mjs";
import { errorsOf, write } from "../../support/project.mjs";

const FINDER = (path) => `import sys
from importlib.util import spec_from_file_location
MAPPING: dict[str, str] = {'valves': '${path}'}
class Finder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return spec_from_file_location(name, MAPPING[name] + '/__init__.py') if name in MAPPING else None
def install():
    sys.meta_path.append(Finder)
`;
const editable = ({ root }, folder) => ({
  "__editable__.valves-1.pth": "import __editable___valves_1_finder; __editable___valves_1_finder.install()",
  "__editable___valves_1_finder.py": FINDER(join(root, folder)),
});

const redirected = ({ root }, folder) => ({
  "_valves.pth": "import _editable_impl_valves",
  "_editable_impl_valves.py": `from redirector import F\nF.map_module('valves', '${join(root, folder)}/__init__.py')`,
  "redirector.py": `${FINDER("")}install()\nclass F:\n    map_module = lambda name, file: MAPPING.update({name: file[:-12]})\n`,
});

describe("PACKAGE_MISSING agrees with Python", () => {
  test.each([
    ["not installed", false, () => ({})],
    ["a plain install", true, () => ({ "valves/__init__.py": "" })],
    ["a namespace package", true, () => ({ "valves/brass/__init__.py": "" })],
    ["an editable install by path", true, ({ root }) => ({ "valves.pth": join(root, "lib") })],
    ["the same after its folder has gone", false, ({ root }) => ({ "valves.pth": join(root, "gone") })],
    ["an editable install by a finder", true, (machine) => editable(machine, "lib/valves")],
    ["the same after its folder has gone", false, (machine) => editable(machine, "gone/valves")],
    ["an editable install by redirection", true, (machine) => redirected(machine, "lib/valves")],
    ["the same after its folder has gone", false, (machine) => redirected(machine, "gone/valves")],
    ["an extension for another Python", false, () => ({ "valves.cpython-27-x86_64-linux-gnu.so": "" })],
  ])("%s", (_, starts, siteFiles) => {
    const machine = oneScript("import valves");
    write(machine.root, { "lib/valves/__init__.py": "" });
    write(machine.site(".venv"), siteFiles(machine));
    expect(machine.runs("python pump.py")).toBe(starts);
    const report = machine.preflight();
    expect([errorsOf(report), doubtsOf(report)]).toEqual([starts ? [] : ["PACKAGE_MISSING"], []]);
  });

  test.each([
    ["import acme.valves", true, { "acme/valves/__init__.py": "" }],
    ["from acme import valves, __path__", true, { "acme/valves.py": "" }],
    ["from acme.brass.valves import OPEN", true, { "acme/brass/valves.py": "OPEN = 1" }],
    ["import acme.valves", false, { "acme/gauges/__init__.py": "" }],
    ["from acme import valves", false, { "acme/__pycache__/left.txt": "" }],
    ["from drawings import Valve", false, {}],
    ["import drawings", true, {}],
  ])("`%s` from a namespace package, where it starts: %s", (imports, starts, siteFiles) => {
    const machine = oneScript(imports);
    write(machine.root, { "drawings/valve.svg": "" });
    write(machine.site(".venv"), siteFiles);
    expect(machine.runs("python pump.py")).toBe(starts);
    expect(errorsOf(machine.preflight())).toEqual(starts ? [] : ["PACKAGE_MISSING"]);
  });

  test.each([
    ["import sys\nsys.path.append('lib')", "the node's change to `sys.path`"],
    ["import sys\nsys.modules['valves'] = sys", "the node's change to `sys.modules`"],
    ["import rootutils", "`rootutils`"],
  ])("a module may come from `%s`", (edit, source) => {
    const machine = oneScript(`${edit}\nimport json, valves`);
    write(machine.root, { "lib/valves.py": "" });
    write(machine.site(".venv"), { "rootutils.py": "import sys\nsys.path.append('lib')\n" });
    expect(machine.runs("python pump.py")).toBe(true);
    const report = machine.preflight();
    expect([report.errors, doubtsOf(report)]).toEqual([
      [],
      [`pump: its Python lacks \`valves\`, which ${source} may provide`],
    ]);
  });

  test("the node's PYTHONPATH replaces the shell's", () => {
    for (const [fields, errors] of [
      ["", []],
      [", env: {PYTHONPATH: other}", ["PACKAGE_MISSING"]],
      [', env: {PYTHONPATH: "other:$PYTHONPATH"}', []],
    ]) {
      const machine = oneScript("import valves", fields);
      write(machine.root, { "lib/valves.py": "" });
      machine.env.PYTHONPATH = "lib";
      expect(errorsOf(machine.preflight())).toEqual(errors);
    }
  });

  test("a package of the project counts only once it is installed", () => {
    const machine = new Machine({
      "flow.yml": flowOf({ pump: "path: nodes/pump.py" }),
      "nodes/pump.py": nodeWith("import valves"),
      "pyproject.toml": '[project]\nname = "valves"\nversion = "1"\n',
      "src/valves/__init__.py": "",
    });
    machine.venv(".venv").activate(".venv").tool("uv", "exit 2");
    expect(machine.runs("python nodes/pump.py")).toBe(false);
    expect(machine.preflight().errors.map(commandIn)).toEqual(["uv pip install --python .venv/bin/python -e ."]);
  });

  test("the installed copy of a console script's package is the one read", () => {
    const main = (imports) =>
      `${imports}\nfrom dora import Node\ndef main():\n    for event in Node():\n        print(event)\n`;
    for (const [own, installed, starts] of [
      ["import valves", "", true],
      ["", "import valves", false],
    ]) {
      const machine = new Machine({
        "flow.yml": flowOf({ pump: "build: pip install ./pump, path: run-pump" }),
        "pump/pyproject.toml": '[project]\nname = "pump"\nversion = "1"\nscripts = {run-pump = "pump_node:main"}\n',
        "pump/pump_node.py": main(own),
      });
      machine.venv(".venv").activate(".venv");
      machine.install(
        ".venv",
        "pump",
        "1",
        { "pump_node.py": main(installed) },
        { scripts: { "run-pump": "pump_node:main" } },
      );
      expect(machine.runs("run-pump")).toBe(starts);
      expect(errorsOf(machine.preflight())).toEqual(starts ? [] : ["PACKAGE_MISSING"]);
    }
  });

  test("a command that was installed before its entry point changed must be installed again", () => {
    const code = "from dora import Node\n\ndef run():\n    Node()\n";
    const machine = new Machine({
      "flow.yml": flowOf({ pump: "build: pip install ./pump, path: run-pump" }),
      "pump/pyproject.toml": '[project]\nname = "pump"\nversion = "1"\nscripts = {run-pump = "pump_node:run"}\n',
      "pump/pump_node.py": code,
    });
    machine.venv(".venv").activate(".venv");
    machine.install(".venv", "pump", "1", { "pump_node.py": code }, { scripts: { "run-pump": "pump_node:main" } });
    expect(machine.runs("run-pump")).toBe(false);
    expect(machine.preflight().errors).toMatchObject([
      {
        code: "ENTRY_MISSING",
        detail: expect.stringContaining("`pump_node:main` calls `main`"),
        hint: expect.stringContaining("install the package again"),
      },
    ]);
  });

  test.each([
    ["import gauges", "", true],
    ["from . import gone", "", true],
    ["", "import gauges", false],
  ])("a script gets the installed copy of a package: `%s` in the project, `%s` installed", (own, installed, starts) => {
    const machine = oneScript("import valves.parts", ", build: pip install ./lib");
    write(machine.root, {
      "lib/pyproject.toml": '[project]\nname = "valves"\n',
      "lib/valves/__init__.py": "",
      "lib/valves/parts.py": own,
    });
    machine.install(".venv", "valves", "1", { "valves/__init__.py": "", "valves/parts.py": installed });
    expect(machine.runs("python pump.py")).toBe(starts);
    expect(errorsOf(machine.preflight())).toEqual(starts ? [] : ["PACKAGE_MISSING"]);
  });

  test("a file of the project hides dora-rs", () => {
    const machine = oneScript();
    write(machine.root, { "dora.py": "class Node:\n    pass\n" });
    expect(machine.runs("python pump.py")).toBe(false);
    expect(machine.preflight().errors).toMatchObject([{ hint: "Rename `dora.py`: it hides the module of dora-rs." }]);
  });
});

test("no installed code runs, and a hook that names the module leaves the node unchecked", () => {
  const machine = oneScript("import valves, gauges");
  const marker = join(machine.root, "ran");
  const mark = `open(${JSON.stringify(marker)}, "w").close()\n`;
  write(machine.site(".venv"), {
    "hook.pth": "import hook\n",
    "hook.py": `${mark}PROVIDES = ["valves"]\n`,
    "gauges/__init__.py": mark,
    "dora/__init__.py": mark + DORA_API,
  });
  write(machine.root, { "json.py": mark, "linecache.py": mark, "lib/sitecustomize.py": mark });
  machine.env.PYTHONPATH = join(machine.root, "lib");
  const report = machine.preflight();
  expect([report.ok, existsSync(marker)]).toEqual([true, false]);
  expect(doubtsOf(report)).toEqual([expect.stringMatching(/lacks `valves`, which `.*hook.pth` may provide/)]);
});

describe("the hint", () => {
  test("activates the project's environment, in one finding for all nodes and modules", () => {
    const machine = new Machine({
      "flow.yml": flowOf({ pump: "path: pump.py", drain: "path: drain.py" }),
      "pump.py": nodeWith("import valves"),
      "drain.py": nodeWith(),
    });
    machine.venv("other", null).activate("other").venv(".venv").install(".venv", "valves", "1", { "valves.py": "" });
    const { errors } = machine.preflight();
    expect(errors).toMatchObject([
      { detail: expect.stringContaining("`pump` and `drain` import `valves` and `dora`") },
    ]);
    expect(machine.runs("python pump.py")).toBe(false);
    expect(machine.runs(`${commandIn(errors[0])} && python pump.py`)).toBe(true);
  });

  test.each([
    ["import cv2", ", build: pip install opencv-python-headless", "dora build flow.yml"],
    ["import cv2", "", "uv pip install --python .venv/bin/python opencv-python"],
    ["import cv2, valves", ", build: pip install valves", "dora build flow.yml"],
    ["from google.protobuf import text_format", "", "uv pip install --python .venv/bin/python protobuf"],
    ["import rclpy", "", ". /opt/ros/*/setup.sh"],
  ])("for `%s`%s", (imports, fields, command) => {
    const machine = oneScript(imports, fields);
    machine.tool("uv", "exit 2");
    write(machine.site(".venv"), { "google/auth/__init__.py": "", "../../../bin/pip": "" });
    expect(machine.preflight().errors.map(commandIn)).toEqual([command]);
  });

  test("installs what a requirements.txt lists with one command, in its ranges", () => {
    const machine = oneScript("import cv2, valves");
    machine.tool("uv", "exit 2");
    write(machine.root, { "requirements.txt": "opencv-python-headless==4.9\nvalves\nunused\n" });
    expect(machine.preflight().errors.map(({ hint }) => hint)).toEqual([
      "Run `uv pip install --python .venv/bin/python opencv-python-headless==4.9 valves`.",
    ]);
  });

  test("installs all that the package declares, and dora-rs with the pyarrow that it brings", () => {
    const machine = new Machine({
      "flow.yml": flowOf({ pump: "path: pump.py" }),
      "pump.py": nodeWith("import pyarrow, yaml"),
    });
    machine.venv(".venv", null).activate(".venv").install(".venv", "pip", "1", { "pip.py": "" });
    const installed = () => machine.preflight().errors.map((error) => commandIn(error).split(" install ")[1]);
    expect(installed().sort()).toEqual(["PyYAML", "dora-rs==1.0.0"]);
    write(machine.root, { "pyproject.toml": '[project]\nname = "plant"\ndependencies = ["dora-rs", "PyYAML<7"]\n' });
    expect(installed()).toEqual(["'pyyaml<7' dora-rs==1.0.0"]);
  });

  test("adds the working folder, where Python does not look for a script's imports", () => {
    const machine = oneScript();
    write(machine.root, {
      "flow.yml": flowOf({ a: "path: nodes/a.py" }),
      "nodes/a.py": nodeWith("import util"),
      "util.py": "",
    });
    expect([machine.runs("python nodes/a.py"), machine.runs("PYTHONPATH=. python nodes/a.py")]).toEqual([false, true]);
    expect(machine.preflight().errors).toMatchObject([{ hint: expect.stringContaining("`PYTHONPATH: .`") }]);
  });

  test("activates the environment that has the right versions", () => {
    const machine = oneScript("", ", build: pip install valves==2").venv("other", "0.5.0").activate("other");
    machine.install(".venv", "valves", "2", {}).install("other", "valves", "1", {});
    expect(machine.preflight().errors.map(commandIn)).toEqual(Array(2).fill(". .venv/bin/activate"));
  });

  test("names what the build installs, and what it may leave out", () => {
    const { errors } = oneScript("import cv2, valves", ", build: pip install valves").preflight();
    expect(errors).toMatchObject([{ hint: expect.stringMatching(/installs `valves`.*may also need `opencv-python`/) }]);
  });

  test("never takes a package of the project from an index", () => {
    const machine = oneScript("import valves");
    machine.tool("uv", "exit 2");
    machine.install(".venv", "valves", "1", {
      "valves-1.dist-info/direct_url.json": '{"url": "file:///old/valves", "dir_info": {"editable": true}}',
    });
    expect(machine.preflight().errors).toMatchObject([
      { hint: expect.stringContaining("installed from `/old/valves`") },
    ]);
    write(machine.root, { "parts/pyproject.toml": '[project]\nname = "valves"\n', "parts/valves/__init__.py": "" });
    expect(machine.preflight().errors.map(commandIn)).toEqual(["uv pip install --python .venv/bin/python -e ./parts"]);
  });

  test("installs the rest into the environment that it activates", () => {
    const machine = oneScript("import yaml").venv("other", null).activate("other");
    machine.tool("uv", "exit 2");
    expect(machine.preflight().errors.map(commandIn).sort()).toEqual([
      ". .venv/bin/activate",
      "uv pip install --python .venv/bin/python PyYAML",
    ]);
  });

  test("removes the unrelated `dora`, and pins dora-rs to the dora that is here", () => {
    const machine = new Machine(
      { "flow.yml": flowOf({ pump: "path: pump.py" }), "pump.py": nodeWith() },
      { dora: "0.5.0" },
    );
    machine
      .venv(".venv", null)
      .activate(".venv")
      .install(".venv", "Dora", "0.0.3", { "dora/__init__.py": "", "pip.py": "" });
    expect(machine.preflight().errors.map(commandIn)).toEqual([
      ".venv/bin/python -m pip uninstall -y dora && .venv/bin/python -m pip install dora-rs==0.5.0",
    ]);
  });
});

describe("PACKAGE_VERSION", () => {
  const project = (lines) => ({ "pyproject.toml": `[project]\nname = "plant"\nversion = "1"\n${lines}\n` });
  test.each([
    ["a dependency", project('dependencies = ["Valves >=2"]'), "", /`valves>=2`.*1\.5/],
    ["a pin in the build", {}, ", build: pip install valves==1.4", /`valves==1\.4`.*1\.5/],
    ["a requirements file", { "needs.txt": "valves<1\n" }, ", build: pip install -r needs.txt", /needs\.txt/],
    ["requires-python", project('requires-python = "<3"'), "", /Python `<3`/],
    ["a range that fits", project('dependencies = ["valves~=1.2", "absent>=9"]'), "", undefined],
    [
      "a marker that holds",
      project(`dependencies = ["valves>=2; python_version >= '3.6' and sys_platform != 'vms'"]`),
      "",
      /valves>=2/,
    ],
    ["a marker that is not known", project(`dependencies = ["valves>=2; platform_machine != 'vax'"]`), "", undefined],
    ["a range for another platform", project(`dependencies = ["valves>=2; sys_platform == 'vms'"]`), "", undefined],
  ])("%s", (_, files, fields, detail) => {
    const machine = oneScript("import valves", fields).install(".venv", "valves", "1.5", { "valves.py": "" });
    write(machine.root, files);
    expect(machine.preflight().errors).toMatchObject(
      detail ? [{ code: "PACKAGE_VERSION", detail: expect.stringMatching(detail) }] : [],
    );
  });
});

test("the interpreter refuses source that other Pythons take", () => {
  const machine = oneScript("def outer():\n    nonlocal level\n");
  expect(machine.runs("python pump.py")).toBe(false);
  expect(machine.preflight().errors).toMatchObject([{ code: "SYNTAX_INVALID", related: [{ location: { line: 2 } }] }]);
});
