// Build lines. `npm run test:tools` checks the labels of the shared cases against the real tools.
import { describe, expect, test } from "vitest";
import { CASES, graphOf, titleOf, verdictOf } from "../real-tools/cases.mjs";
import { inMemory } from "../support/internals.mjs";
import { C, graph, PYTHON, pythonPackage, WORKSPACE } from "../support/layouts.mjs";

const reportOf = (text, files, options) =>
  inMemory({ "graphvet.toml": "", ...files, [options?.name ?? "flow.yml"]: text }, options).report;
const codesOf = (...given) =>
  reportOf(...given)
    .warnings.map(({ code }) => code)
    .join(" ");

describe.each(Object.entries(CASES))("%s", (_, { files, cases }) => {
  test.each(cases.map((each) => [titleOf(each), each]))("%s", (_title, wanted) => {
    const name = wanted.from ? `${wanted.from}/flow.yml` : "flow.yml";
    const report = reportOf(graphOf(wanted), { ...files, ...wanted.files }, { name });
    expect(verdictOf(report)).toBe(wanted.is);
    expect(report.warnings.some(({ fix }) => fix)).toBe(wanted.isFixed === true);
  });
});

const cmake = (text) => ({ "CMakeLists.txt": `add_executable(sonar a.c)\n${text}`, "a.c": C });
const CMAKE = "build: |\n  cmake -B build\n  cmake --build build\npath: build/sonnar";
const setupPy = (text) => ({ "pkg/setup.py": `from setuptools import setup\n${text}`, "pkg/app.py": PYTHON });
const SETUP = "build: pip install ./pkg\npath: heartt";
const LISTED = '"console_scripts": ["heart = app:main",  # the node\n]';

describe("a wrong path is reported only while the build is understood", () => {
  test.each([
    ["build: cargo build -p pump@\npath: target/release/pump", " --made-up", WORKSPACE],
    ["build: cargo build -@p pump\npath: target/release/pump", "Y", WORKSPACE],
    ["build: cc a.c -o sonar@\npath: ./sonnar", " -specs=other", { "a.c": C }],
    ["build: cc a.c -o sonar@\npath: ./sonnar", " -Wl,--shared", { "a.c": C }],
    ["build: pip install ./pkg@\npath: heartt", " --prefix x", pythonPackage("pkg", "heart")],
    ["build: uv sync --project pkg@\npath: .venv/bin/python", " --no-install-project", pythonPackage("pkg", "heart")],
    [CMAKE.replace("-B build", "-B build@"), " --preset robot", cmake("")],
    [CMAKE.replace("-B build", "-B build@"), " -DCMAKE_DEBUG_POSTFIX=d", cmake("")],
  ])("%s with%s", (fields, unknown, files) => {
    expect(codesOf(graph(fields.replace("@", "")), files)).toBe("PATH_NOT_BUILT");
    expect(codesOf(graph(fields.replace("@", unknown)), files)).toBe("");
  });

  test.each([
    [
      'set_target_properties(sonar PROPERTIES CXX_STANDARD 17 INSTALL_RPATH "a;b")\nfind_package(Threads)',
      "PATH_NOT_BUILT",
    ],
    [
      "macro(unused)\nadd_custom_target(x)\nendmacro()\ninstall(TARGETS sonar)\ninclude(GNUInstallDirs)",
      "PATH_NOT_BUILT",
    ],
    ["set_property(TARGET sonar PROPERTY PREFIX x)", ""],
    ["add_custom_command(TARGET sonar POST_BUILD COMMAND cp a b)", ""],
    ["include(ProjectRules)", ""],
    ["add_subdirectory(not_checked_out)", ""],
    ["add_executable(${FROM_ELSEWHERE} a.c)", ""],
    ["set(N one)\nif(X)\nset(N two)\nendif()\nadd_executable(${N} a.c)", ""],
    ["set(N one)\nstring(APPEND N two)\nadd_executable(${N} a.c)", ""],
    ["foreach(i RANGE 3)\nadd_executable(n${i} a.c)\nendforeach()", ""],
  ])("CMake with %s", (text, codes) => expect(codesOf(graph(CMAKE), cmake(text))).toBe(codes));

  test.each([
    [`setup(entry_points={${LISTED}})`, "PATH_NOT_BUILT"],
    [`setup(entry_points={${LISTED} + [f"{name} = app:main" for name in NAMES]})`, ""],
    [`setup(entry_points={${LISTED}}, scripts=glob("bin/*"))`, ""],
    [`setup(entry_points={${LISTED}}, **more)`, ""],
  ])("setup.py with %s", (text, codes) => expect(codesOf(graph(SETUP), setupPy(text))).toBe(codes));
});

describe("a path through `target`", () => {
  const WRONG = "path: crates/pump/target/debug/pump";

  test.each([WRONG, "path: target/debgu/pump"])("must be Cargo's own, also with no build: %s", (fields) => {
    const [finding] = reportOf(graph(fields), WORKSPACE).warnings;
    expect(finding).toMatchObject({ code: "PATH_MISSING", fix: { edits: [{ text: "target/debug/pump" }] } });
  });

  test.each([
    ["the node's env", `${WRONG}\nenv: {CARGO_TARGET_DIR: crates/pump/target}`, {}],
    ["the environment", WRONG, { env: { CARGO_BUILD_TARGET_DIR: "x" } }],
    ["a dotenv file", WRONG, { dotenv: "vars" }],
    ["the user's config", WRONG, { env: { CARGO_HOME: "home" } }],
    ["a folder of another name", "path: target-arm/debug/pump", {}],
  ])("may be moved by %s", (_, fields, options) => {
    const files = { ...WORKSPACE, vars: "CARGO_TARGET_DIR=x", "home/config.toml": 'build.target = "arm"' };
    for (const build of ["", "build: cargo build -p pump\n"])
      expect(codesOf(graph(build + fields), files, options)).toBe("");
  });
});

test("a package file that does not parse is shown at its place", () => {
  const [finding] = reportOf(graph("build: pip install ./pkg\npath: heart"), {
    "pkg/pyproject.toml": "[project]\nname = x\n",
  }).warnings;
  expect(finding).toMatchObject({
    code: "BUILD_INVALID",
    related: [{ location: { file: "pkg/pyproject.toml", line: 2 } }],
  });
});

test.each([
  [
    "a number that only our parser refuses",
    "build: pip install ./pkg\npath: heart",
    { "pkg/pyproject.toml": "seed = 9007199254740993" },
  ],
  ["a source that cxx writes", "build: c++ a.c target/cxxbridge/lib.rs.cc -o a\npath: ./a", { "a.c": C }],
  ["a wheel that an earlier line builds", "build: |\n  uv build\n  pip install dist/a-1-py3-none-any.whl\npath: a", {}],
  ["a star in a version", 'build: pip install numpy==1.* pywin32;sys_platform=="win32"\npath: a', {}],
  [
    "a path dependency that is no listed member",
    "build: cargo build --manifest-path tool/Cargo.toml\npath: target/debug/tool",
    {
      ...WORKSPACE,
      "crates/pump/Cargo.toml": '[package]\nname = "pump"\n[dependencies]\ntool = {path = "../../tool"}',
      "tool/Cargo.toml": '[package]\nname = "tool"',
      "tool/src/main.rs": "",
    },
  ],
])("%s fails no build", (_, fields, files) => expect(codesOf(graph(fields), files)).toBe(""));

describe("PyPI's other `dora`", () => {
  const asking = (text) => ({
    "pkg/pyproject.toml": `[project]\nname = "a"\ndependencies = ["Dora>=0"]\n${text}`,
    "pkg/a.py": PYTHON,
  });

  test.each([
    ["build: pip install numpy dora\npath: a.py", { "a.py": PYTHON }, "BUILD_INVALID"],
    [
      "build: pip install -r all.txt\npath: a.py",
      { "a.py": PYTHON, "all.txt": "-r base.txt", "base.txt": "dora" },
      "BUILD_INVALID",
    ],
    ["build: uv sync --project pkg\npath: pkg/a.py", asking(""), "BUILD_INVALID"],
    ["build: pip install dora\npath: a.py", { "a.py": "import Dora" }, ""],
    [
      "build: uv sync --project pkg\npath: pkg/a.py",
      asking('[tool.uv.sources]\ndora = {git = "https://example.com/d"}'),
      "",
    ],
  ])("%s", (fields, files, codes) => expect(codesOf(graph(fields), files)).toBe(codes));
});

test.each([
  ["settings/radio.yml", "settings/radio.yaml"],
  ["limts.json", "limits.json"],
  ["limits.jsonl", undefined],
  ["models/yolov8s.pt", undefined],
  ["cam_2.png", undefined],
])("the env path %s is a slip for %s", (written, meant) => {
  const files = {
    "a.py": PYTHON,
    "settings/radio.yaml": "",
    "limits.json": "",
    "models/yolov8n.pt": "",
    "cam_1.png": "",
  };
  const { warnings } = reportOf(graph(`path: a.py\nenv: {FILE: ${written}}`), files);
  expect(warnings.map(({ code, fix }) => [code, fix.edits[0].text])).toEqual(
    meant ? [["ENV_FILE_MISSING", meant]] : [],
  );
});

test("a flag before any command is quoted as it is written", () => {
  const { unchecked } = reportOf("nodes: [{id: a, build: uv --foo, path: out/a}]", {});
  expect(unchecked[0].reason).toContain("uses `uv --foo`,");
});
