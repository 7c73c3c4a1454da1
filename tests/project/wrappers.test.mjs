// Which code a node runs behind uv, Poetry and pixi, and what is said where that is not known.
import { describe, expect, test } from "vitest";
import { inMemory } from "../support/internals.mjs";
import { graph, PYTHON, pythonPackage } from "../support/layouts.mjs";

/** The input `tock` is never handled, so the finding shows which file was read. */
function reportOf(fields, files) {
  const text = `${graph(`${fields}\ninputs: {tock: feed/data}`)}  - {id: feed, git: https://example.com/a, path: a, outputs: [data]}\n`;
  return inMemory({ "graphvet.toml": "", ...files, "flow.yml": text }).report;
}
const unhandledIn = (report) => report.warnings.find(({ code }) => code === "INPUT_UNHANDLED");
const TWINS = { ...pythonPackage("new", "heart"), ...pythonPackage("old", "heart") };
const member = (name, more = "") => `[project]\nname = "${name}"\n${more}`;
const SHARED = {
  "ws/pyproject.toml": '[tool.uv.workspace]\nmembers = ["*"]',
  "ws/arm/pyproject.toml": member("arm"),
  "ws/arm/run.py": "from kit import main\nmain()",
  "ws/kit/pyproject.toml": member("kit"),
  "ws/kit/src/kit/__init__.py": PYTHON,
};

test.each([
  ["path: uv\nargs: --quiet run --frozen --extra gpu --project=new heart --project old", TWINS, "new/app.py"],
  ["path: env\nargs: A=1 uv run --directory new python -m app", TWINS, "new/app.py"],
  ["path: new/.venv/bin/heart", TWINS, "new/app.py"],
  ["path: new/venv/bin/python\nargs: -m app", TWINS, "new/app.py"],
  ["path: poetry\nargs: -P new run heart", TWINS, "new/app.py"],
  ["build: poetry install -C new\npath: heart", TWINS, "new/app.py"],
  [
    "path: pixi\nargs: run -e gpu heart",
    { ...TWINS, "pixi.toml": '[feature.gpu.pypi-dependencies]\nx = {path = "new"}' },
    "new/app.py",
  ],
  [
    "path: pixi\nargs: run go",
    { ...TWINS, "pixi.toml": '[tasks]\ngo = {cmd = "python app.py", cwd = "new"}' },
    "new/app.py",
  ],
  ["path: pixi\nargs: run python new/app.py", TWINS, "new/app.py"],
  ["path: conda\nargs: run -n robot --cwd new python app.py", TWINS, "new/app.py"],
  ["path: python\nargs: -m app", pythonPackage("new", "heart"), "new/app.py"],
  ["path: ws/arm/run.py", SHARED, "ws/kit/src/kit/__init__.py"],
  [
    "path: arm/run.py",
    {
      ...SHARED,
      "arm/run.py": SHARED["ws/arm/run.py"],
      "arm/pyproject.toml": member("arm", 'dependencies = ["Kit"]\n[tool.uv.sources]\nkit = {path = "../ws/kit"}'),
    },
    "ws/kit/src/kit/__init__.py",
  ],
])("`%s` leads to its code", (fields, files, source) => {
  expect(unhandledIn(reportOf(fields, files)).related[0].location.file).toBe(source);
});

test.each([
  ["path: uv\nargs: run --made-up new/app.py", /`--made-up`/],
  ["path: uv\nargs: run --project new --package lung heart", /no package `lung`/],
  ["path: heart", /\(`new` and `old`\); add a `build`/],
  ["path: python\nargs: -m app", /just one package .* PYTHONPATH/],
  ["path: bash\nargs: start.sh", /what `bash` starts is not followed/],
  ["path: ./start.sh", /script that is not Python/],
  ["path: out/heart", /no Cargo or CMake file .* add a `build` that names its sources/],
  ["build: pip install -e gone\npath: lung", /does not find `gone`; correct that line/],
  ["path: uv\nargs: run heart\nenv: {UV_PROJECT: new}", /`UV_PROJECT` is set.* give uv `--project`/],
  ["path: pixi\nargs: run -e b go", /pixi task `go` is not one plain command/],
  ["path: pixi\nargs: run both", /pixi task `both` is not one plain command/],
  ["build: make\npath: out/heart", /uses `make`/],
  ["build: pip install -e vendor/lung\npath: lung", /git submodule update/],
  ["build: pip install lung\npath: lung", /package index, and is not installed here/],
])("`%s` is unchecked, and the reason is its own", (fields, reason) => {
  const tasks =
    'tasks.both = "a && b"\nfeature.a.tasks.go = "python new/app.py"\nfeature.b.tasks.go = "python old/app.py"';
  const files = {
    ...TWINS,
    "pixi.toml": tasks,
    "start.sh": "#!/bin/sh\n",
    ".gitmodules": '[submodule "a"]\npath = vendor/lung',
  };
  expect(reportOf(fields, files).unchecked[0]).toEqual({
    node: "n0",
    what: "program",
    reason: expect.stringMatching(reason),
  });
});

describe("a name that `build` takes from an index", () => {
  const FILES = {
    ...pythonPackage("pkg", "heart"),
    "pkg/app.py": PYTHON.replace('"tick"', '"tocks"'),
    "all.txt": "X>=1",
    "top/pyproject.toml": member("top", 'dependencies = ["x>=1"]'),
  };

  test.each([
    "pip install x==1.2\npath: heart",
    "uv sync --project top\npath: top/.venv/bin/heart",
    "uv tool install x\npath: heart",
    "pip install uv\npath: uv\nargs: run --with x heart",
    "pip install -r all.txt\npath: heart",
    "pip install x\npath: python\nargs: -m app",
  ])("may differ from the project's copy: %s", (fields) => {
    const finding = unhandledIn(reportOf(`build: ${fields}`, FILES));
    expect(finding.detail).toMatch(/project's copy in `pkg`.* from an index/);
    expect(finding.fix).toBeUndefined();
    expect(finding.suggestions).toHaveLength(1);
  });

  test("is the project's package where a line installs that too", () => {
    const finding = unhandledIn(reportOf("build: pip install x -e pkg\npath: heart", FILES));
    expect(finding.detail).not.toContain("index");
    expect(finding.fix).toBeDefined();
  });
});

test.each([
  "build: uv sync\npath: new/.venv/bin/heart\nenv: {UV_PROJECT: new}",
  "build: pip install uv\npath: uv\nargs: run app.py\nenv: {UV_WORKING_DIR: new}",
  "build: pip install uv\npath: uv\nargs: run https://example.com/app.py",
  `build: pip install "./new; sys_platform == 'linux'"\npath: heart`,
])("nothing is missing for `%s`", (fields) => {
  const codes = reportOf(fields, TWINS).warnings.map(({ code }) => code);
  expect(codes.filter((code) => code !== "INPUT_UNHANDLED")).toEqual([]);
});

test("a script on another machine is read from the project, where `working_dir` is the graph's folder there", () => {
  const sourceIn = (folder) => {
    const text = graph(
      `path: python3\nargs: app.py\ndeploy: {machine: edge, working_dir: ${folder}}\ninputs: {tock: n1/a}`,
      "path: dynamic\noutputs: [a]",
    );
    const files = {
      "yard/graphvet.toml": "",
      "yard/.git/HEAD": "",
      "yard/demo/app.py": PYTHON,
      "yard/demo/flow.yml": text,
    };
    return unhandledIn(inMemory(files, { name: "yard/demo/flow.yml" }).report)?.related[0].location.file;
  };
  expect(sourceIn("/home/robot/yard/demo")).toBe("yard/demo/app.py");
  expect(sourceIn("demo")).toBe("yard/demo/app.py");
  expect(sourceIn("/home/robot/other/demo")).toBeUndefined();
});
