// Which dora judges a graph, and from which file.

import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createValidator, validateFile } from "../../../dist/index.mjs";
import { inMemory } from "../../support/internals.mjs";
import { folder } from "../../support/project.mjs";

const flow = (...fields) => `nodes:\n  - id: a\n    path: dynamic\n${fields.map((field) => `    ${field}\n`).join("")}`;
const reportOf = (files, options) => inMemory({ "flow.yml": flow(), ...files }, options).report;
const judge = (...args) => Object.values(reportOf(...args).dora).join(" ");

const pyproject = (...requirements) => `[project]\nname = "p"\ndependencies = ${JSON.stringify(requirements)}\n`;
const crate = (dependency, name = "mill") => `[package]\nname = "${name}"\n[dependencies]\n${dependency}\n`;
const entry = (name, version, ...more) =>
  `\n[[package]]\nname = "${name}"\nversion = "${version}"\n${more.join("\n")}\n`;
const INDEX = 'source = "registry+https://example.com"';
const GIT = 'source = "git+https://example.com/dora#abc"';
const cargoLock = (version, source = INDEX) => entry("dora-node-api", version, source);
const uvLock = (version) => entry("dora-rs", version, 'source = { registry = "https://example.com" }');
const FROM_GIT = crate('dora-node-api = { git = "https://example.com/dora" }');

test.each([
  ["requirements.txt", "numpy\r\nDora_RS[extra] == 0.3.11  # pinned\r\n", "0.3.11"],
  ["requirements.txt", "dora-rs==0.3.7rc2 \\\n  --hash=sha256:abc\n", "0.3.7"],
  ["requirements-dev.txt", "dora-rs-cli~=0.3.9; python_version > '3.8'\n", "0.3.13"],
  ["requirements.txt", "dora-rs<1.0\n", "0.5.0"],
  ["requirements.txt", "dora-rs==0.4.*\n", "0.4.1"],
  ["requirements.txt", "dora-rs==1.0.0rc4\n", "1.0.0-rc.4"],
  ["requirements.txt", "dora-rs==1.7.2\n", "1"],
  ["requirements.txt", "dora-rs @ git+https://example.com/dora@v0.3.10#subdirectory=x\n", "0.3.10"],
  ["pyproject.toml", `\uFEFF${pyproject("dora-rs>=0.3.9,<=0.4.0")}`, "0.4.0"],
  ["pyproject.toml", '[dependency-groups]\ndev = ["dora-rs-cli==0.3.12"]\n', "0.3.12"],
  ["pyproject.toml", '[tool.poetry.dependencies]\npython = "^3.9"\ndora-rs = "^0.3.6"\n', "0.3.13"],
  ["pyproject.toml", '[tool.poetry.dependencies]\ndora-rs = { version = "0.3.6" }\n', "0.3.6"],
  ["pixi.toml", '[pypi-dependencies]\ndora-rs = ">=0.3.10, <0.5"\n', "0.4.1"],
  ["environment.yml", "dependencies:\n  - python=3.11\n  - pip:\n      - 'dora-rs==0.3.8'\n", "0.3.8"],
  ["requirements.txt", "dora-rs>1.2,<2\n", "1"],
  ["Pipfile", '[packages]\ndora-rs = "==0.3.8"\n', "0.3.8"],
  ["setup.py", 'setup(install_requires=[\n  "a[b]",\n  # "dora-rs==0.5.0",\n  \'dora-rs==0.3.9\',\n])', "0.3.9"],
  ["setup.cfg", "[options]\ninstall_requires =\n    numpy\n    dora-rs==0.3.9\n", "0.3.9"],
  ["setup.cfg", "[options]  # a\ninstall_requires:\n  numpy\n\n# pinned\n  dora-rs==0.3.9\n", "0.3.9"],
  ["uv.lock", uvLock("0.3.12").replaceAll("\n", "\r\n"), "0.3.12"],
  ["poetry.lock", entry("dora-rs", "0.3.6", "[package.dependencies]", 'pyarrow = "*"'), "0.3.6"],
  ["pixi.lock", "- pypi: https://example.com/x.whl \r\n  name: dora-rs \r\n  version: 0.3.12 ", "0.3.12"],
  ["pixi.lock", "packages:\n- pypi: https://example.com/x.whl\n  name: dora-rs\n  version: 0.3.11\n", "0.3.11"],
  ["Pipfile.lock", '{"default": {"dora-rs": {"hashes": ["x"], "version": "==0.4.0"}}}', "0.4.0"],
  ["Cargo.toml", crate('api = { package = "dora-node-api", version = "=0.3.10" }'), "0.3.10"],
  ["Cargo.toml", crate('dora-operator-api = "0.3"'), "0.3.13"],
  ["Cargo.toml", crate('dora-node-api = { git = "https://example.com/dora", tag = "v0.4.0" }'), "0.4.0"],
  ["Cargo.toml", '[workspace]\n[workspace.dependencies]\ndora-node-api = "0.5"\n', "0.5.0"],
  ["Cargo.lock", cargoLock("1.0.0-rc.2"), "1.0.0-rc.3"],
  ["Cargo.lock", cargoLock("0.2.1", GIT), "1.0.0-rc.1"],
  ["Cargo.lock", cargoLock("0.3.14", GIT), "0.3.13"],
])("%s tells the version (%#)", (name, text, version) => {
  expect(judge({ [name]: text })).toBe(`${version} ${name}`);
});

test.each([
  ["a floor", { "requirements.txt": "dora-rs>=0.3.9\n" }],
  ["a comment", { "requirements.txt": "# dora-rs==0.3.9\n" }],
  ["other packages", { "requirements.txt": "dora-yolo==0.3.9\ndora==0.0.3\ndora-rs-extras==0.3.9\n" }],
  ["a version that is too old", { "Cargo.lock": cargoLock("0.2.1") }],
  ["a README", { "README.md": "pip install dora-rs==0.3.9\n" }],
  ["a package that no node is tied to", { "other/pyproject.toml": pyproject("dora-rs==0.3.9") }],
  [
    "broken files",
    { "Cargo.toml": "[", "uv.lock": '\nname = "dora-rs"\nversion = ', "requirements.txt": "dora-rs==x" },
  ],
  ["files that include each other", { "requirements.txt": "-r b.txt", "b.txt": "-r requirements.txt" }],
])("1.x is assumed with %s", (_, files) => expect(judge(files)).toBe("1 default"));

describe("among several files", () => {
  test("a lock narrows its manifest, unless that contradicts it", () => {
    const locked = (range) => judge({ "pyproject.toml": pyproject(`dora-rs${range}`), "uv.lock": uvLock("0.3.11") });
    expect([">=0.3.9", ">=0.4,<0.5", ">=0.4"].map(locked)).toEqual([
      "0.3.11 uv.lock",
      "0.4.1 pyproject.toml",
      "1 default",
    ]);
  });
  test("a parent narrows a folder, and cannot overrule it", () => {
    const files = { "x/flow.yml": flow(), "x/requirements.txt": "dora-rs<0.4\n" };
    const under = (version) => judge({ ...files, "Cargo.lock": cargoLock(version) }, { name: "x/flow.yml" });
    expect(["0.3.9", "0.5.0"].map(under)).toEqual(["0.3.9 Cargo.lock", "0.3.13 x/requirements.txt"]);
  });
  test("nothing above the project counts", () => {
    const files = { "x/flow.yml": flow(), "x/.git": "", "Cargo.lock": cargoLock("0.3.9") };
    expect(judge(files, { name: "x/flow.yml" })).toBe("1 default");
  });
  test("an included file is named itself", () => {
    expect(judge({ "requirements.txt": "-r x/base.txt", "x/base.txt": "dora-rs==0.4.0" })).toBe("0.4.0 x/base.txt");
  });
  test("the flag wins over an override, that over the config, and that over the files", () => {
    const files = { "uv.lock": uvLock("0.3.11"), "graphvet.toml": 'dora = "1"\n' };
    const overridden = { ...files, "graphvet.toml": 'dora = 0\n[[override]]\npaths = ["*.yml"]\ndora = "0.4.0"\n' };
    expect([judge(files), judge(overridden), judge(overridden, { dora: "1.0.0rc4" })]).toEqual([
      "1 config",
      "0.4.0 config",
      "1.0.0-rc.4 flag",
    ]);
  });
  test("a file that does not parse has its dora too", () => {
    expect(judge({ "flow.yml": "nodes: [", "uv.lock": uvLock("0.3.11") })).toBe("0.3.11 uv.lock");
  });
});

describe("the file's fields choose among the versions that are left", () => {
  const versionOf = (files, ...fields) => reportOf({ ...files, "flow.yml": flow(...fields) }).dora.version;

  test("in a range", () => {
    const files = { "Cargo.toml": crate('dora-node-api = "0.3"') };
    const custom = "nodes:\n  - {id: a, custom: {source: dynamic}}\n";
    expect([versionOf(files), reportOf({ ...files, "flow.yml": custom }).dora.version]).toEqual(["0.3.13", "0.3.11"]);
  });
  test("a pin that is older than all we know leaves any version", () => {
    const files = { "Cargo.lock": cargoLock("0.3.2"), "flow.yml": "nodes:\n  - {id: a, custom: {source: dynamic}}\n" };
    expect(judge(files)).toBe("0.3.11 Cargo.lock");
  });
  test("a checkout with no lock may be any version", () => {
    const patched = {
      "Cargo.toml": `${crate('dora-node-api = "0.3"')}[patch.crates-io]\ndora-node-api = { path = "x" }\n`,
    };
    expect([versionOf(patched), versionOf(patched, "_unstable_deploy: {}")]).toEqual(["1", "1.0.0-rc.4"]);
  });
  test("a locked checkout is its own version, or the next where the file needs that", () => {
    const files = { "Cargo.toml": FROM_GIT, "Cargo.lock": cargoLock("0.5.0", GIT) };
    const needs = [[], ["inputs: {t: dora/timer/hz/2}"], ["deploy: {}"]];
    expect(needs.map((fields) => versionOf(files, ...fields))).toEqual(["0.5.0", "1.0.0-rc.1", "0.5.0"]);
  });
  test.each([
    ["0.3.12", 'build: sh -c "make && make install"', "0.3.13"],
    ["0.3.9", "env: {GAIN: 0.5}", "0.3.10"],
  ])("a checkout of %s is the next release where only that reads %s", (locked, field, next) => {
    expect(versionOf({ "Cargo.toml": FROM_GIT, "Cargo.lock": cargoLock(locked, GIT) }, field)).toBe(next);
    expect(versionOf({ "Cargo.lock": cargoLock(locked) }, field)).toBe(locked);
  });
  test("a variable in `path` needs the next release too", () => {
    const files = { "Cargo.lock": cargoLock("0.3.12", GIT), "flow.yml": "nodes: [{id: a, path: $KIT/a, build: make}]" };
    expect(reportOf(files)).toMatchObject({ warnings: [], dora: { version: "0.3.13" } });
  });
  test("a field counts for more than quotes in `build`", () => {
    const custom = `nodes:\n  - {id: a, custom: {source: dynamic, build: 'make "a b"'}}\n`;
    expect(judge({ "requirements.txt": "dora-rs<0.4", "flow.yml": custom })).toBe("0.3.11 requirements.txt");
  });
});

describe("an edit is a fix only if each possible version takes it", () => {
  const editsFor = (requirement, field) => {
    const [{ fix, suggestions = [] }] = reportOf({ "requirements.txt": requirement, "flow.yml": flow(field) }).errors;
    return [fix, suggestions[0]].map((each) => each?.edits[0].text);
  };

  test.each([
    ["dora-rs==0.4.1", "restart_polcy: always", ["restart_policy", undefined]],
    ["dora-rs<0.5", "restart_polcy: always", [undefined, "restart_policy"]],
    ["dora-rs<0.5", "ouputs: [x]", ["outputs", undefined]],
    ["dora-rs<2", "inputs: {t: dora/timer/fps/50}", ["dora/timer/millis/20", undefined]],
    ["dora-rs<2", "inputs: {t: dora/timer/fps/30}", [undefined, "dora/timer/hz/30"]],
    ["dora-rs==1.0.1", "_unstable_deploy: {}", ["deploy", undefined]],
    ["dora-rs>=0.3.9", "_unstable_deploy: {}", [undefined, "deploy"]],
    ["dora-rs==0.5.0", "deploy: {}", [undefined, "_unstable_deploy"]],
  ])("%s, %s", (requirement, field, edits) => expect(editsFor(requirement, field)).toEqual(edits));
});

test("reads a requirements file as PowerShell writes it, in UTF-16, which pip takes too", () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const cwd = folder({
    "flow.yml": flow(),
    "wide.yml": utf16(flow()),
    "requirements.txt": utf16("dora-rs==0.3.9\r\n"),
  });
  expect(validateFile("flow.yml", { cwd }).dora).toEqual({ version: "0.3.9", from: "requirements.txt" });
  expect(validateFile("wide.yml", { cwd }).errors[0].detail).toContain("not UTF-8");
});

test("a running validator notices an edit to a requirements file in UTF-16", () => {
  const cwd = folder({ "flow.yml": flow() });
  const validator = createValidator({ cwd });
  for (const version of ["0.3.9", "0.3.13"]) {
    writeFileSync(`${cwd}/requirements.txt`, `\uFEFFdora-rs==${version}\r\n`, "utf16le");
    expect(validator.validateFile("flow.yml").dora.version).toBe(version);
  }
});
