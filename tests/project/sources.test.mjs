// From a node to its code. Each project has one file that holds a dora node, so no other file can satisfy a test.
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { agentIn } from "../support/agent.mjs";
import {
  C,
  crate,
  graph,
  PYTHON,
  project,
  pyproject,
  pythonPackage,
  RUST,
  rustPackage,
  WORKSPACE,
} from "../support/layouts.mjs";
import { folder } from "../support/project.mjs";

const OPERATOR = "class Operator:\n    def on_event(self, event, send_output):\n        print(event)\n";
const PIP = "build: pip install -e pkg\npath: heart";
const cmake = (text) => ({ "CMakeLists.txt": text, "src/a.c": C, "other.c": "int main() {}" });
const rust = (more, file) => ({ "Cargo.toml": crate("tools", more), "src/main.rs": "fn main() {}", [file]: RUST });

test.each([
  ["a script", "path: a.py", { "a.py": PYTHON }],
  ["an operator", "operator: {python: op.py, inputs: {tick: dora/timer/secs/1}}", { "op.py": OPERATOR }],
  ["an interpreter", "path: python3\nargs: -u -X dev a.py b.py", { "a.py": PYTHON, "b.py": "" }],
  ["a module", "path: python3\nargs: -m pkg", { "pkg/__init__.py": "", "pkg/__main__.py": PYTHON }],
  ["uv run", "path: uv\nargs: run --with numpy a.py", { "a.py": PYTHON }],
  ["uv run of a command", "path: uv\nargs: run heart", pythonPackage("pkg", "heart")],
  [
    "a wrapper",
    "path: bin/py\nargs: -m app.main",
    { "bin/py": "#!/bin/sh", "pyproject.toml": "", "src/app/main.py": PYTHON },
  ],
  ["sudo", "path: sudo\nargs: -E heart", pythonPackage("pkg", "heart")],
  ["a script without an extension", "path: ./heart", { heart: `#!/usr/bin/env python3\n${PYTHON}` }],
  ["a working directory", "path: a.py\ndeploy: {working_dir: sub}", { "sub/a.py": PYTHON, "a.py": "" }],
  [
    "pip with extras",
    'build: python -m pip install "./pkg[gpu]"\npath: heart',
    { ...pythonPackage("pkg", "heart"), "old/pyproject.toml": pyproject("heart") },
  ],
  ["Poetry", PIP, { "pkg/pyproject.toml": '[tool.poetry.scripts]\nheart = "h.cli:main"', "pkg/src/h/cli.py": PYTHON }],
  [
    "setup.cfg",
    PIP,
    {
      "pkg/setup.cfg":
        "[options]\npackage_dir =\n  =lib\n[options.entry_points]\nconsole_scripts =\n  heart = h:main\n",
      "pkg/lib/h.py": PYTHON,
    },
  ],
  [
    "setup.cfg with a colon and a comment",
    PIP,
    { "pkg/setup.cfg": "[options.entry_points] ; a\nconsole_scripts:\n  heart = h:main\n", "pkg/h.py": PYTHON },
  ],
  [
    "setup.py",
    PIP,
    { "pkg/setup.py": 'setup(entry_points={"console_scripts": ["heart=h:main"]})', "pkg/h.py": PYTHON },
  ],
  [
    "maturin",
    PIP,
    { ...rustPackage("pkg", "heart"), "pkg/pyproject.toml": '[build-system]\nbuild-backend = "maturin"' },
  ],
  [
    "a file from Windows",
    PIP,
    { "pkg/pyproject.toml": `\uFEFF${pyproject("heart").replaceAll("\n", "\r\n")}`, "pkg/app.py": PYTHON },
  ],
  ["the one package that makes a command", "path: heart", pythonPackage("deep/down/pkg", "heart")],
  [
    "the same, beside an ignored copy",
    "path: heart",
    { ...pythonPackage("pkg", "heart"), ".gitignore": "old/", "old/pyproject.toml": pyproject("heart") },
  ],
  ["a workspace member", "build: cargo build -p blower --release\npath: target/release/blower", WORKSPACE],
  ["a path under target", "path: target/debug/pump", WORKSPACE],
  ["a path from another machine", "path: /nowhere/robot/target/debug/pump", WORKSPACE],
  ["cargo install", "build: cargo install --path crates/air --root tools\npath: tools/bin/blower", WORKSPACE],
  ["cargo run", "path: cargo\nargs: run -p pump -- --fast", WORKSPACE],
  ["a binary in src/bin", "build: cargo build --bin eye\npath: target/debug/eye", rust("", "src/bin/eye/main.rs")],
  ["a declared binary", "path: target/debug/eye", rust('[[bin]]\nname = "eye"\npath = "x/y.rs"', "x/y.rs")],
  ["an example", "build: cargo build --example eye\npath: target/debug/examples/eye", rust("", "examples/eye.rs")],
  ["a compiler line", "build: |\n  cc -c src/a.c -o a.o\n  cc a.o generated.c -o eye\npath: ./eye", { "src/a.c": C }],
  [
    "a CMake target",
    "path: build/eye",
    cmake("add_executable(other other.c)\nADD_EXECUTABLE(eye # the node\n src/a.c)"),
  ],
  [
    "CMake variables and globs",
    "path: build/eye",
    cmake("project(eye)\nfile(GLOB_RECURSE S src/*.c)\nadd_executable(${PROJECT_NAME} ${S})"),
  ],
  ["a CMake loop", "path: build/a_node", cmake("foreach(n a b)\nadd_executable(${n}_node src/${n}.c)\nendforeach()")],
  [
    "a renamed CMake target",
    "path: bin/eye",
    cmake("add_executable(t src/a.c)\nset_target_properties(t PROPERTIES OUTPUT_NAME eye)"),
  ],
])("finds the code of %s", (_, fields, files) => {
  expect(project(graph(fields), files).reasons()).toEqual([]);
});

test("finds the code of an installed command, also behind an editable install", () => {
  const linked = folder(pythonPackage("pkg", "lung"));
  const site = "lib/python3.12/site-packages";
  const python = folder({
    "bin/python3": "",
    [`${site}/heart-1.dist-info/entry_points.txt`]: "[console_scripts]\nheart = heart:main\n",
    [`${site}/heart.py`]: PYTHON,
    [`${site}/lung-1.dist-info/entry_points.txt`]: "[console_scripts]\nlung = app:main\n",
    [`${site}/lung-1.dist-info/direct_url.json`]: JSON.stringify({
      url: pathToFileURL(join(linked, "pkg")),
      dir_info: { editable: true },
    }),
  });
  expect(project(graph("path: heart", "path: lung", "path: liver"), {}, { python }).reasons()).toEqual([
    expect.stringMatching(/`liver` is declared by no package .* `--python`/),
  ]);
});

test.each([
  ["path: heart", { ...pythonPackage("a", "heart"), ...pythonPackage("b", "heart") }, /several packages/],
  ["path: a.py", { "a.py": "" }, /no dora node/],
  ["path: dynamic", {}, /by hand/],
  ["git: https://example.com/r.git\npath: a.py", { "a.py": PYTHON }, /git repository/],
])("says why `%s` is unchecked", (fields, files, reason) => {
  expect(project(graph(fields), files).reasons()).toEqual([expect.stringMatching(reason)]);
});

describe.each([
  ["pkg/pyproject.toml", PIP],
  ["Cargo.toml", "build: cargo build -p heart\npath: target/debug/heart"],
  ["CMakeLists.txt", "path: build/heart"],
])("a bad %s makes the node unchecked, with no finding", (name, fields) => {
  const isUnchecked = (tried) => {
    expect(tried.codes()).toBe("");
    expect(tried.reasons()).toEqual([expect.stringContaining(name)]);
  };

  test.each([
    ["huge", "# filler\n".repeat(300_000)],
    ["binary", Buffer.from([0, 1, 2, 0, 0, 7])],
    ["not UTF-8", Buffer.from([0x23, 0xff, 0xfe, 0xc3, 0x28])],
    ["deeply nested", `x = ${"[".repeat(200_000)}${"(".repeat(200_000)}`],
  ])("%s", (_, content) => isUnchecked(project(graph(fields), { [name]: content })));

  test("a link loop", () => {
    const tried = project(graph(fields));
    mkdirSync(dirname(join(tried.root, name)), { recursive: true });
    symlinkSync(join(tried.root, name), join(tried.root, name));
    isUnchecked(tried);
  });
});

test.each([
  ["a variable that doubles itself", `set(A x)\n${"set(A ${A}${A})\n".repeat(64)}`],
  [
    "nested loops",
    `set(L ${[...Array(500).keys()].join(" ")})\n${"foreach(i ${L})\n".repeat(4)}${"endforeach()\n".repeat(4)}`,
  ],
])("gives up on a CMake file with %s", (_, text) => {
  expect(project(graph("path: build/heart"), cmake(text)).reasons()).toEqual([expect.stringMatching(/too complex/)]);
});

test("a search does not follow a link back up, or read outside the project", () => {
  const outside = folder(pythonPackage("pkg", "heart"));
  const tried = project(graph("path: heart"));
  symlinkSync(tried.root, join(tried.root, "again"));
  symlinkSync(outside, join(tried.root, "outside"));
  expect(tried.reasons()).toEqual([expect.stringMatching(/declared by no package/)]);
});

test("the MCP server reads no package outside its root, and blames none", async () => {
  const text = graph(
    "build: pip install -e ../pkg\npath: heart",
    "build: cargo build --manifest-path link/rust/Cargo.toml\npath: link/rust/target/debug/lung",
    "path: ../a.py",
  );
  const files = { ...pythonPackage("pkg", "heart"), ...rustPackage("rust", "lung"), "a.py": PYTHON };
  const { root: outside, reasons } = project(text, files, { name: "inner/flow.yml" });
  const root = join(outside, "inner");
  symlinkSync(outside, join(root, "link"));
  expect(reasons()).toEqual([]);

  const { validate } = await agentIn(root, "--root", ".", "--no-registry");
  const { report } = await validate({ path: "flow.yml" });
  expect(report).toMatchObject({ ok: true, warnings: [], unchecked: ["n0", "n1", "n2"].map((node) => ({ node })) });
});

test("a build or a path of absurd length is not followed", () => {
  const long = project(graph(`build: pip install ${"./gone ".repeat(20_000)}\npath: heart`));
  expect([long.codes(), long.reasons()]).toEqual(["", [expect.stringMatching(/too long/)]]);
  expect(project(graph(`path: ${"a/".repeat(100_000)}x`)).codes()).toBe("PATH_MISSING");
});
