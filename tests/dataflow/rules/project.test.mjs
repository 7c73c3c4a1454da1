// The rules about builds, programs and env files, and their fixes.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli } from "../../support/cli.mjs";
import { inMemory } from "../../support/internals.mjs";
import { C, crate, graph, PYTHON, project, pythonPackage, RUST, WORKSPACE } from "../../support/layouts.mjs";
import { edit } from "../../support/project.mjs";

const FILES = {
  ...WORKSPACE,
  ...pythonPackage("packages/heart-rate", "heart-rate"),
  "nodes/train_v1.py": PYTHON,
  "nodes/counter.py": PYTHON,
  "nodes/main.py": PYTHON,
  "deps/requirements.txt": "",
  "native/CMakeLists.txt": "add_executable(sonar sonar.c)",
  "native/sonar.c": C,
  "crates/filter/Cargo.toml": crate("low-pass", '[lib]\ncrate-type = ["cdylib"]'),
  "crates/filter/src/lib.rs": RUST,
  "settings/radio.json": "{}",
  ".gitmodules": '[submodule "v"]\n\tpath = vendor/arm\n',
};
const COUNTER = "path: nodes/counter.py";
const library = (name) =>
  `operator:\n  build: cargo build -p low-pass\n  shared-library: target/debug/${name}\n  inputs: {tick: dora/timer/secs/1}`;

describe("a slip is found, and the patch corrects it", () => {
  test.each([
    ["BUILD_INVALID", "build: uv pip install packages/heart-rate[gpu]\npath: heart-rate", "packages/", "pakcages/"],
    [
      "BUILD_INVALID",
      `build: |\n  pip install numpy\n  pip install -r deps/requirements.txt\n${COUNTER}`,
      "requirements",
      "requirments",
    ],
    ["BUILD_INVALID", "build: cargo build -p blower\npath: target/debug/blower", "-p blower", "-p blwoer"],
    [
      "BUILD_INVALID",
      "build: cargo build -p blower --bin blower\npath: target/debug/blower",
      "--bin blower",
      "--bin blowr",
    ],
    ["BUILD_INVALID", "build: cmake -S native -B build\npath: build/sonar", "native", "natvie"],
    [
      "PATH_NOT_BUILT",
      "build: cargo build -p pump --release\npath: target/release/pump",
      "target/release",
      "target/debug",
    ],
    ["PATH_NOT_BUILT", "build: cargo build -p pump\npath: target/debug/pump", "target/debug/pump", "pump"],
    ["PATH_NOT_BUILT", "build: cargo build -p blower\npath: /moved/debug/blower", "debug/blower", "debug/blowre"],
    [
      "PATH_NOT_BUILT",
      "build: cargo install --path crates/pump --root tools\npath: tools/bin/pump",
      "tools/bin",
      "tools",
    ],
    [
      "PATH_NOT_BUILT",
      "build: pip install -e packages/heart-rate\npath: heart-rate",
      "path: heart-rate",
      "path: heart_rate",
    ],
    ["PATH_NOT_BUILT", "build: cc native/sonar.c -o out/sonar\npath: out/sonar", "path: out/sonar", "path: sonar"],
    [
      "PATH_NOT_BUILT",
      "build: |\n  cmake -S native -B build\n  cmake --build build\npath: build/sonar",
      "build/sonar",
      "build/sonra",
    ],
    ["PATH_NOT_BUILT", library("low_pass"), "debug/low_pass", "debug/low-pass"],
    ["PATH_MISSING", COUNTER, "nodes/", "ndoes/"],
    ["PATH_MISSING", `build: pip install numpy\n${COUNTER}`, "counter", "conter"],
    ["PATH_MISSING", "build: pip install numpy\npath: python3\nargs: -u nodes/counter.py --fast", "counter", "conter"],
    [
      "PATH_NOT_RUNNABLE",
      "build: pip install -e packages/heart-rate\npath: heart-rate",
      "path: heart",
      "path: packages/heart",
    ],
    ["COMMAND_SUSPECT", `build: sh -c "cd nodes && make"\n${COUNTER}`, '"cd nodes && make"', "'cd nodes && make'"],
  ])("%s: %j, with %j as %j", (code, fields, right, wrong) => {
    const good = graph(fields);
    const tried = project(edit(good, right, wrong), FILES);
    expect(tried.codes()).toBe(code);
    expect(tried.patched()).toBe(good);
    expect(tried.codes()).toBe("");
  });

  test.each([
    ["path: cargo build -p pump", /build: cargo build -p pump\n.*path: target\/debug\/pump\n/s],
    ["path: pip install -e packages/heart-rate", /build: pip install -e packages\/heart-rate\n.*path: heart-rate\n/s],
    ["path: nodes/counter.py --fast", /path: nodes\/counter.py\n.*args: '--fast'/s],
  ])("a command line in `%s`", (fields, result) => {
    const tried = project(graph(fields), FILES);
    expect(tried.patched()).toMatch(result);
    expect(tried.codes()).toBe("");
  });
});

test.each([
  [
    "BUILD_INVALID",
    "build: pip install -e packages/heart-rate\npath: heart-rate",
    "packages/heart-rate",
    "../heart-rate",
  ],
  ["BUILD_INVALID", "build: cargo install --path crates/pump\npath: pump", "crates/pump", "pump"],
  [
    "BUILD_INVALID",
    "build: cargo build --manifest-path crates/pump/Cargo.toml\npath: target/debug/pump",
    "crates/pump",
    "rust/pump",
  ],
  ["PATH_MISSING", COUNTER, "nodes/", "src/nodes/"],
  ["ENV_FILE_MISSING", `${COUNTER}\nenv: {RADIO: settings/radio.json}`, "settings", "shed/settings"],
])("%s: a namesake elsewhere is only suggested, for %j with %j as %j", (code, fields, right, wrong) => {
  const bad = edit(graph(fields), right, wrong);
  const tried = project(bad, FILES);
  expect(tried.findings()).toMatchObject([
    { code, suggestions: [{ edits: [{ text: expect.stringContaining(right) }] }] },
  ]);
  expect(tried.patched()).toBe(bad);
});

test.each([
  ["PATH_MISSING", "path: nodes/train_v2.py"],
  ["PATH_MISSING", "path: camera/main.py"],
  ["PATH_MISSING", "path: heart-rate"],
  ["PATH_NOT_BUILT", "build: cargo build -p pump\npath: target/debug/blower"],
  ["BUILD_INVALID", "build: pip install -e .\npath: heart"],
  ["BUILD_INVALID", "build: ./packages/heart-rate\npath: heart-rate"],
  ["BUILD_INVALID", "build: cargo build -p compressor\npath: target/debug/compressor"],
  ["PATH_NOT_RUNNABLE", "path: nodes"],
  ["COMMAND_SUSPECT", `build: cd nodes && make\n${COUNTER}`],
  ["COMMAND_SUSPECT", `${COUNTER}\nargs: "--color #f00"`],
])("%s has no patch where that would be a choice: %j", (code, fields) => {
  const tried = project(graph(fields), FILES);
  expect(tried.codes()).toBe(code);
  expect(tried.patched()).toBe(graph(fields));
});

test.each([
  [
    "a folder that an earlier line fetches",
    "build: |\n  git clone https://example.com/eye.git\n  pip install ./eye\npath: eye",
  ],
  [
    "a folder that an earlier node fetches",
    `build: git clone https://example.com/eye.git\n${COUNTER}`,
    "build: pip install ./eye\npath: eye",
  ],
  ["a submodule that is not checked out", "build: pip install -e vendor/arm/python\npath: arm"],
  ["a node on another machine", "build: pip install -e gone\npath: /opt/gone.py\ndeploy: {machine: pi}"],
  ["a node that is built in a clone", "git: https://example.com/r.git\nbuild: pip install -e sub\npath: eye"],
  ["a command of a dependency", "build: pip install -e packages/heart-rate\npath: uvicorn"],
  ["a command from an index", "build: pip install dora-eye>=0.5\npath: eye"],
  ["a build that is not understood", "build: make\npath: out/anything.py"],
  [
    "a program that another node builds",
    "build: cargo build --workspace\npath: target/debug/pump",
    "path: target/debug/blower",
  ],
  ["a target of the project", "path: native/build/sonar"],
  ["a target for another platform", "build: cargo build -p pump --target armv7\npath: target/armv7/debug/pump"],
  ["a file that the node will write", `${COUNTER}\nenv: {OUTPUT_FILE: new/settings/radio.json, TRACE: runs/today.csv}`],
  [
    "values that are no files",
    `${COUNTER}\nenv: {MODEL: lab/model-0.5B, URL: "https://example.com/settings/radio.json"}`,
  ],
])("%s is no fault", (_, ...nodes) => expect(project(graph(...nodes), FILES).codes()).toBe(""));

test("a package of the same name elsewhere keeps a near name from being a fix", () => {
  const files = { ...pythonPackage("hub/speaker", "speaker"), ...pythonPackage("archive/speakers", "speakers") };
  const [{ fix, hint }] = project(graph("build: pip install -e hub/speakers\npath: speakers"), files).findings();
  expect([fix, hint]).toEqual([undefined, expect.stringContaining("archive/speakers")]);
});

test("two packages of one name are both offered, and neither is patched in", () => {
  const files = { ...pythonPackage("a/eye", "eye"), ...pythonPackage("b/eye", "eye") };
  const [finding] = project(graph("build: pip install -e eye\npath: eye"), files).findings();
  expect(finding).toMatchObject({
    hint: expect.stringMatching(/a\/eye.*b\/eye/),
    location: { column: 27, end_column: 30 },
  });
  expect(finding.fix).toBeUndefined();
});

test("a file that the code looks for beside itself is not missing", () => {
  const text = graph("path: radio/node.py\nenv: {CONFIG: config/radio.json}");
  const codesWith = (code) => project(text, { "radio/node.py": code, "radio/config/radio.json": "{}" }).codes();
  expect(codesWith(PYTHON)).toBe("ENV_FILE_MISSING");
  expect(codesWith(`HERE = __file__\n${PYTHON}`)).toBe("");
});

describe("PATH_NOT_RUNNABLE", () => {
  test("a folder hides the command that the build installs", () => {
    const [finding] = project(graph("build: pip install -e eye\npath: eye"), pythonPackage("eye", "eye")).findings();
    expect(finding).toMatchObject({ code: "PATH_NOT_RUNNABLE", detail: expect.stringContaining("hides the command") });
  });

  test("a script needs its run bit, unless the build may set it", () => {
    const files = { "go.sh": "#!/bin/sh\n" };
    expect(project(graph("build: chmod +x go.sh\npath: ./go.sh"), files).codes()).toBe("");
    const tried = project(graph("path: ./go.sh"), files);
    expect(tried.codes()).toBe("PATH_NOT_RUNNABLE");
    chmodSync(join(tried.root, "go.sh"), 0o755);
    expect(tried.codes()).toBe("");
  });

  test("a shell node needs its opt-in under dora 1", async () => {
    const { root: cwd } = project(graph("path: shell\nargs: echo hello"));
    const codes = async (allow, ...flags) =>
      (await runCli(["validate", "flow.yml", "--json", ...flags], { cwd, env: { DORA_ALLOW_SHELL_NODES: allow } }))
        .json()
        .warnings.map(({ code }) => code);
    expect([await codes("1"), await codes("true"), await codes("", "--dora", "0")]).toEqual([
      ["PATH_NOT_RUNNABLE"],
      [],
      [],
    ]);
  });
});

test("the hint for a shell line names the quotes that dora reads", () => {
  expect(project(graph(`build: cd nodes && make\n${COUNTER}`), FILES).findings()[0].hint).toContain('sh -c "');
});

test("a misspelt program is corrected where another node runs it too", () => {
  const node = (name) => `build: cargo build -p blower\npath: target/debug/${name}`;
  expect(project(graph(node("blower"), node("blowr")), FILES).patched()).toBe(graph(node("blower"), node("blower")));
});

test("nodes with one interpreter and the same `args` are each read in their own working folder", () => {
  const sending = (name) => `from dora import Node\nnode = Node()\nnode.send_output("${name}", b"")\n`;
  const node = (id) => `{id: ${id}, path: /opt/python3, args: main.py, deploy: {working_dir: ${id}}, outputs: [${id}]}`;
  const unsent = (right) =>
    inMemory({
      "graphvet.toml": "",
      "flow.yml": `nodes: [${node("left")}, ${node("right")}, {id: c, path: dynamic, inputs: {a: left/left, b: right/right}}]`,
      "left/main.py": sending("left"),
      "right/main.py": sending(right),
    }).report.warnings.flatMap(({ code, node }) => (code === "OUTPUT_NEVER_SENT" ? node : []));
  expect(unsent("right")).toEqual([]);
  expect(unsent("other")).toEqual(["right"]);
});

test("a byte order mark is found in a module that holds only other modules", () => {
  const { warnings } = inMemory({
    "graphvet.toml": "",
    "flow.yml": "nodes: [{id: outer, module: outer.yml}]",
    "outer.yml": "\uFEFFmodule: {name: outer}\nnodes: [{id: inner, module: inner.yml}]",
    "inner.yml": "module: {name: inner}\nnodes: [{id: leaf, path: dynamic}]",
  }).report;
  expect(warnings.map(({ code, location }) => [code, location.file])).toEqual([["BYTE_ORDER_MARK", "outer.yml"]]);
});
