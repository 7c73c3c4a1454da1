// The dora that each node is built against: which one judges, and which nodes cannot talk to one daemon.
import { expect, test } from "vitest";
import { inMemory } from "../../support/internals.mjs";

const entry = (name, version, rest = "") => `[[package]]\nname = "${name}"\nversion = "${version}"\n${rest}\n\n`;
const INDEX = 'source = "registry+https://example.com"';

function crate(name, dependency, locked, source = INDEX) {
  const lock = entry("dora-node-api", locked, source) + entry(name, "0.1.0", 'dependencies = ["dora-node-api"]');
  return {
    node: `{id: ${name}, build: cargo build --manifest-path ${name}/Cargo.toml, path: ${name}/target/debug/${name}`,
    files: {
      [`${name}/Cargo.toml`]: `[package]\nname = "${name}"\n[dependencies]\ndora-node-api = ${dependency}\n`,
      [`${name}/src/main.rs`]: "fn main() {}\n",
      ...(locked && { [`${name}/Cargo.lock`]: lock }),
    },
  };
}

const PIP = (name) => `build: pip install -e ${name}, path: ${name}-node`;
const UV = (name) => `path: uv, args: run --project ${name} ${name}-node`;

function python(name, requirement, { start = PIP, locked } = {}) {
  const manifest = `[project]\nname = "${name}"\nversion = "1"\ndependencies = ["${requirement}"]\nscripts = {${name}-node = "${name}:main"}\n[build-system]\nrequires = []\n`;
  return {
    node: `{id: ${name}, ${start(name)}`,
    files: {
      [`${name}/pyproject.toml`]: manifest,
      [`${name}/${name}.py`]: "def main(): pass\n",
      ...(locked && { [`${name}/uv.lock`]: entry("dora-rs", locked) }),
    },
  };
}

const on = (machine, { node, files }) => ({ node: `${node}, _unstable_deploy: {machine: ${machine}}`, files });
const exact = (name, version) => crate(name, `"=${version}"`);

function check(...parts) {
  const files = Object.assign({}, ...parts.map((part) => part.files));
  const { dora, warnings } = inMemory({
    ...files,
    "flow.yml": `nodes:\n${parts.map(({ node }) => `  - ${node}}\n`).join("")}`,
  }).report;
  return { judge: `${dora.version} ${dora.from}`, found: warnings.filter(({ code }) => code === "DORA_VERSION") };
}

test.each([
  ["a crate's lock", [crate("a", '"0.3"', "0.3.10")], "0.3.10 a/Cargo.lock"],
  ["a crate's range, where the lock is stale", [crate("a", '"0.4"', "0.3.10")], "0.4.1 a/Cargo.toml"],
  ["the newest of two", [exact("a", "0.4.0"), exact("b", "0.3.9")], "0.4.0 a/Cargo.toml"],
  ["a pin beside a floor", [python("a", "dora-rs>=0.3.9"), python("b", "dora-rs==0.3.12")], "0.3.12 b/pyproject.toml"],
  ["no lock that pip ignores", [python("a", "dora-rs", { locked: "0.3.9" })], "1 default"],
  ["a lock that uv uses", [python("a", "dora-rs", { locked: "0.3.9", start: UV })], "0.3.9 a/uv.lock"],
  ["no package that only has the name", [python("a", "dora-rs==0.3.9", { start: () => "path: a-node" })], "1 default"],
  [
    "the package around a script",
    [python("a", "dora-rs==0.3.9", { start: () => "path: a/a.py" })],
    "0.3.9 a/pyproject.toml",
  ],
  ["a pin in build", [{ node: "{id: a, path: dynamic, build: uv pip install dora-rs-cli==0.4.0" }], "0.4.0 flow.yml"],
  [
    "a requirements file in build",
    [{ node: "{id: a, path: dynamic, build: pip install -r x/needs.txt", files: { "x/needs.txt": "dora-rs<0.4" } }],
    "0.3.13 x/needs.txt",
  ],
])("the version is from %s", (_, parts, judge) => expect(check(...parts).judge).toBe(judge));

test("a crate may get dora through a library of the project", () => {
  const { node, files } = exact("a", "0.3.9");
  const library = exact("shared", "0.3.12").files;
  const manifest = '[package]\nname = "a"\n[dependencies]\nshared = { path = "../shared" }\n';
  expect(check({ node, files: { ...files, ...library, "a/Cargo.toml": manifest } }).judge).toBe(
    "0.3.12 shared/Cargo.toml",
  );
});

const GIT = ['{ git = "https://example.com/dora" }', "0.3.12", 'source = "git+https://example.com/dora#abc"'];

test.each([
  ["two formats", [exact("a", "0.3.12"), exact("b", "0.3.13")], 1],
  ["one format", [exact("a", "0.3.6"), exact("b", "0.3.11")], 0],
  ["two candidates", [exact("a", "1.0.0-rc.4"), exact("b", "1.0.0-rc.2")], 1],
  ["two releases of 1.x", [exact("a", "1.0.1"), exact("b", "1.3.0")], 0],
  ["a version that is too old to judge", [exact("a", "0.3.2"), exact("b", "0.5.0")], 1],
  ["the same beside any version", [exact("a", "0.3.2"), python("b", "dora-rs")], 0],
  ["ranges that overlap", [crate("a", '"0.3.9"'), exact("b", "0.3.11")], 0],
  ["a checkout that may be ahead", [crate("a", ...GIT), exact("b", "0.3.13")], 0],
  ["a checkout that is far behind", [crate("a", ...GIT), exact("b", "0.5.0")], 1],
  ["two machines", [on("x", exact("a", "0.3.12")), on("y", exact("b", "0.5.0"))], 0],
  ["one other machine", [on("x", exact("a", "0.3.12")), on("x", exact("b", "0.5.0"))], 1],
  ["Python beside Rust", [python("a", "dora-rs>=0.4"), exact("b", "0.3.13")], 1],
  ["a pinned CLI", [python("a", "dora-rs-cli==0.4.0"), exact("b", "0.3.13")], 0],
  ["one environment", [python("a", "dora-rs==0.3.12"), python("b", "dora-rs==0.5.0"), exact("c", "0.5.0")], 0],
  [
    "two environments",
    ["0.3.12", "0.5.0"].map((version, i) => python(`p${i}`, `dora-rs==${version}`, { start: UV })),
    1,
  ],
  ["many nodes with one cause", [exact("a", "0.3.12"), exact("b", "0.3.12"), exact("c", "0.5.0")], 1],
])("DORA_VERSION with %s", (_, parts, count) => expect(check(...parts).found).toHaveLength(count));

test("the finding names the nodes, their versions, and the lines that choose them", () => {
  const [{ node, detail, related }] = check(crate("a", '"0.3"', "0.3.12"), python("b", "dora-rs==0.5.0")).found;
  expect([node, detail]).toEqual(["a", expect.stringContaining("`a` uses dora 0.3.12 and `b` uses dora 0.5.0")]);
  expect(related.map(({ location }) => `${location.file}:${location.line}`)).toEqual([
    "a/Cargo.lock:2",
    "b/pyproject.toml:4",
  ]);
});
