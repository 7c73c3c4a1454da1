// What a node needs to get going: its env, a first input, and code that can be read.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { describeFile, validateFile } from "../../dist/index.mjs";
import { filesFor, LOOPS, verdictOf } from "../support/code.mjs";
import { inMemory } from "../support/internals.mjs";
import { allCodesOf, folder } from "../support/project.mjs";

describe("ENV_UNREAD", () => {
  const READS = [
    ["py", "step()", 'def setting(key, env=os.environ):\n    return env.get(key)\nRATE = setting("FRAME_RATE")'],
    ["rs", 'let rate = std::env::var("FRAME_RATE").unwrap_or_default();'],
    ["rs", "step();", 'lazy_static! { static ref RATE: String = env::var("FRAME_RATE").unwrap_or_default(); }'],
    ["c", 'char *rate = getenv("FRAME_RATE");'],
  ];
  test.each(READS)("%s", (language, body, before) => {
    const judge = (env) => verdictOf(language, LOOPS[language](body, before), { env });
    for (const key of ["FRAME_RTAE", "frame_rate", "RATE_FRAME"])
      expect(judge({ [key]: 1 })).toEqual([`ENV_UNREAD ${key}`]);
    for (const env of [{ FRAME_RATE: 1 }, { RUST_LOG: 1 }, { FRAME_RATE2: 1 }, { FRAME_RTAE: 1, FRAME_RATE: 1 }])
      expect(judge(env)).toEqual([]);
  });

  test.each([
    ["py", "step()", 'class Cam(vendor.Settings):\n    rates: int\nCam()\nos.getenv("FRAME_RATE")'],
    ["rs", 'env::var("FRAME_RATE"); let c: Cam = envy::from_env()?;', "struct Cam { frame_rates: u32 }"],
    ["rs", 'env::var("FRAME_RATE");', "struct Cam { #[arg(long, env)] frame_rates: u32 }"],
  ])("%s: a library may read a variable for each field", (language, body, before) => {
    const judge = (env) => verdictOf(language, LOOPS[language](body, before), { env });
    expect(judge({ FRAME_RATES: 1 })).toEqual([]);
    expect(judge({ FRAME_RTAE: 1 })).toEqual(["ENV_UNREAD FRAME_RTAE"]);
  });
});

describe("ENV_REQUIRED", () => {
  const rust = (start, before) => LOOPS.rs("step();", before).replace("let (mut", `${start} let (mut`);
  test.each([
    ["py", LOOPS.py("step()", 'KEY = "TOKEN"\ndef load():\n    return os.environ[KEY]\nload()')],
    ["rs", rust('let token = std::env::var("TOKEN").context("no token")?;')],
    ["rs", rust("let token = load()?;", 'fn load() -> R { Ok(env::var("TOKEN")?) }')],
  ])("%s fails without it", (language, code) => {
    expect(verdictOf(language, code)).toEqual(["ENV_REQUIRED TOKEN"]);
    expect(verdictOf(language, code, { env: { TOKEN: "x" } })).toEqual([]);
    expect(verdictOf(language, code, { machineEnv: { TOKEN: "x" } })).toEqual([]);
    expect(verdictOf(language, code, { env: { TOEKN: "x" } })).toEqual(["ENV_UNREAD TOEKN"]);
  });

  test.each([
    'try:\n    os.environ["TOKEN"]\nexcept KeyError:\n    pass',
    'if remote():\n    os.environ["TOKEN"]',
    'def unused():\n    os.environ["TOKEN"]',
    'def load():\n    if local():\n        return\n    os.environ["TOKEN"]\nload()',
    'os.environ.setdefault("TOKEN", "x")\nos.environ["TOKEN"]',
    'from dotenv import load_dotenv\nload_dotenv()\nos.environ["TOKEN"]',
    'import atexit\natexit.register(lambda: os.environ["TOKEN"])',
  ])("Python may start without it: %j", (before) => expect(verdictOf("py", LOOPS.py("step()", before))).toEqual([]));

  test("Rust may handle the error further up", () => {
    expect(verdictOf("rs", rust("let token = load().ok();", 'fn load() -> R { Ok(env::var("TOKEN")?) }'))).toEqual([]);
  });
});

describe("NODE_STARVED", () => {
  const reacts = LOOPS.py('node.send_output("x", b"")');
  test.each([
    ["py", reacts],
    ["rs", LOOPS.rs('node.send_output("x".into(), m, d)?;')],
    ["c", LOOPS.c('dora_send_output(node, "x", 1, data, size);')],
  ])("%s: a node with no inputs", (language, code) => {
    expect(verdictOf(language, code, { timer: "" })).toEqual(["NODE_STARVED subject"]);
    expect(verdictOf(language, code)).toEqual([]);
  });

  test.each([
    ["sends first", reacts.replace("for event", 'node.send_output("x", 0)\nfor event')],
    ["sends last", `${reacts}node.send_output("x", 0)\n`],
    [
      "gives a library a callback",
      reacts.replace("for event", 'vendor.listen(lambda: node.send_output("x", 0))\nfor event'),
    ],
    [
      "hands the node to a library",
      reacts.replace("for event", "node.send_output(pick(), 0) if False else vendor.run(node)\nfor event"),
    ],
    [
      "waits only for a time",
      'from dora import Node\nn = Node()\nwhile True:\n    n.next(PAUSE)\n    n.send_output("x", 0)\n',
    ],
    ["only waits to be stopped", "from dora import Node\nserve()\nfor event in Node():\n    pass\n"],
  ])("not one that %s", (_, code) => expect(verdictOf("py", code, { timer: "" })).toEqual([]));

  test("not one that also waits for a clock", () => {
    const code = `fn main() { let (mut node, mut events) = DoraNode::init_from_env().unwrap();
      loop { tokio::select! { event = events.recv_async() => { step(); } _ = clock.tick() => { node.send_output("x".into(), m, d); } } } }`;
    expect(verdictOf("rs", code, { timer: "" })).toEqual([]);
  });

  test("a loop is one finding, and none once something starts it", () => {
    const node = (id, inputs) => `  - {id: ${id}, path: node.py, inputs: {${inputs}}, outputs: [x]}\n`;
    const judge = (more) =>
      inMemory({
        "node.py": reacts,
        "flow.yml": `nodes:\n${node("a", `x: b/x${more}`)}${node("b", "x: a/x")}${node("c", "x: b/x")}`,
      }).report.warnings;
    expect(judge("")).toMatchObject([{ code: "NODE_STARVED", node: "a", members: ["a", "b"] }]);
    expect(judge(", tick: dora/timer/secs/1")).toEqual([]);
  });

  test("not a loop that holds a node whose code is unknown, or that such a node feeds", () => {
    const warningsWith = (inputsOfA, inputsOfUnknown) =>
      inMemory({
        "node.py": reacts,
        "flow.yml": `nodes:
  - {id: a, path: node.py, inputs: {${inputsOfA}}, outputs: [x]}
  - {id: b, path: node.py, inputs: {x: a/x}, outputs: [x]}
  - {id: unknown, path: dynamic, inputs: {${inputsOfUnknown}}, outputs: [x]}
`,
      }).report.warnings.map(({ code }) => code);
    expect(warningsWith("x: unknown/x", "x: b/x")).toEqual([]);
    expect(warningsWith("x: b/x, y: unknown/x", "x: b/x")).toEqual([]);
    expect(warningsWith("x: b/x", "x: b/x")).toEqual(["NODE_STARVED"]);
  });
});

describe("code that cannot be read is unchecked, and its names are never blamed", () => {
  const code = LOOPS.py('if name == "pose":\n    node.send_output("x", b"")');
  const ports = { inputs: ["walnut"], outputs: ["quilt"] };
  test.each([
    ["empty", ""],
    ["huge", `${code}#${"x".repeat(2 ** 21)}`],
    ["a table of data", `${code}T = [${"1,".repeat(40_000)}]\n`],
    ["binary", `${code}\0`],
    ["not UTF-8", Buffer.concat([Buffer.from(`${code}#`), Buffer.from([0xff])])],
    ["unbalanced", `${code}f(`, ["SYNTAX_INVALID"]],
    ["bad syntax", `${code}def = if\n`, ["SYNTAX_INVALID"]],
    ["deep brackets", `${code}${"(".repeat(9000)}${")".repeat(9000)}`],
    ["a long chain", `${code}a${".b".repeat(9000)}`],
  ])("%s", (_, text, codes = []) => {
    const report = validateFile("flow.yml", { cwd: folder(filesFor("py", text, ports)) });
    expect(allCodesOf(report)).toEqual(codes);
    expect(report.unchecked.map(({ node }) => node)).toContain("subject");
  });

  test("an import that is a loop of links", () => {
    const root = folder(filesFor("py", `import rig\n${code}`, ports));
    symlinkSync("rig.py", join(root, "rig.py"));
    const report = validateFile("flow.yml", { cwd: root });
    expect([allCodesOf(report), report.unchecked.some(({ node }) => node === "subject")]).toEqual([[], true]);
  });

  test("more than 200 files", () => {
    const files = Object.fromEntries(
      Array.from({ length: 210 }, (_, index) => [`m${index}.py`, `import m${index + 1}`]),
    );
    expect(verdictOf("py", `import m0\n${code}`, { ...ports, files })).toEqual([
      "unchecked program",
      "unchecked inputs",
      "unchecked outputs",
    ]);
  });

  test.each([
    ["an import cycle", `import a\n${code}`],
    ["a byte order mark and CRLF", `\uFEFF${code.replaceAll("\n", "\r\n")}`],
    ["tabs", code.replaceAll("    ", "\t")],
    [
      "long comments",
      code.replace(
        "node = ",
        `def f():\n    if a:\n${"        # a comment that goes on and on\n".repeat(40)}        b()\n\n\nif c:\n    node = `,
      ),
    ],
  ])("but %s is read", (_, text) => {
    const files = { "a.py": "from b import *", "b.py": "from a import *\nimport node" };
    expect(verdictOf("py", text, { ...ports, files })).toEqual(["INPUT_UNHANDLED walnut", "OUTPUT_NEVER_SENT quilt"]);
  });
});

test("a package is found where the project keeps it, though no build installs it", () => {
  const files = {
    "agents/agents/__init__.py": LOOPS.py('if name == "pose":\n    step()'),
    "agents/pyproject.toml": "",
  };
  expect(verdictOf("py", "import agents", { inputs: ["walnut"], files })).toEqual(["INPUT_UNHANDLED walnut"]);
});

test("a node's files are all that it imports, however it does so", () => {
  const imported = [
    "rig/__init__.py",
    "rig/arm/__init__.py",
    "rig/arm/joints.py",
    "rig/arm/limits.py",
    "rig/late.py",
    "rig/named.py",
    "lib/extra.py",
  ];
  const code = `import importlib, sys
from rig.arm import (  # the arm (left)
    joints,
)
sys.path.insert(0, "lib")
def later():
    if True: import rig.late as late, extra
    importlib.import_module("rig.named")
`;
  const files = {
    ...Object.fromEntries([...imported, "rig/unused.py"].map((name) => [name, ""])),
    "rig/arm/joints.py": "from . import \\\n  limits",
  };
  const described = Object.keys(describeFile("flow.yml", { cwd: folder(filesFor("py", code, { files })) }).files);
  expect(described.filter((name) => name.endsWith(".py")).sort()).toEqual(["node.py", ...imported].sort());
});
