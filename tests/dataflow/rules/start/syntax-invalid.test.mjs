import { expect, test } from "vitest";
import { runCli, spawnCli } from "../../../support/cli.mjs";
import { folder } from "../../../support/project.mjs";
import { COMMAND, disagreements, pyproject, startCodes, startFindings } from "../../../support/start.mjs";

const script = (text) => [text, { "node.py": text }];
const limitedTo = (range) => ({ "pyproject.toml": `[project]\nname = "kit"\nrequires-python = "${range}"\n` });
const MATCH = "match 1:\n    case 1: pass\n";

test("what Python does not compile is reported", () => {
  const cases = [
    ...['print "hi"\n', "if 1\n    pass\n", "x = (1,\n", "x = 1\n  y = 2\n", "if 1:\nx = 1\n", "x = 'a\n"].map(script),
    ...["return 1\n", "break\n", "f(a=1, a=2)\n", "1 = x\n", "x = 012\n", "x = “a”\n", "<<<<<<< HEAD\nx = 1\n"].map(
      script,
    ),
    script("if 1:\n\tx = 1\n        y = 2\n"),
    script("import os\nfrom __future__ import annotations\n"),
    ...["def f():\n    await g()\n", "def f():\n    nonlocal x\n", "# ruff: noqa\nreturn\n"].map(script),
    [
      "only ImportError is caught",
      { "node.py": "try:\n    import b\nexcept ImportError:\n    pass\n", "b.py": "x = = 1\n" },
    ],
    ["an imported module", { "node.py": "import a\n", "a.py": "import b\n", "b.py": "def f(:\n" }],
    [
      "the package above an entry point",
      {
        "pyproject.toml": pyproject("kit.cli:main"),
        "kit/__init__.py": "x = = 1\n",
        "kit/cli.py": "def main(): pass\n",
      },
      COMMAND,
    ],
  ];
  expect(disagreements("SYNTAX_INVALID", false, cases)).toEqual([]);
});

test("valid code, and broken code that does not run at start, are not", () => {
  const broken = { "b.py": "def f(:\n" };
  const cases = [
    ...[
      "\ufeffx = 1\r\ny = 2\r\n",
      "x = 1.if 1 else 2.\n",
      "print(*[1], sep='')\n\f\n",
      "é = [*range(2),]; del é,\n",
    ].map(script),
    ["imported in a function", { "node.py": "def later():\n    import b\n", ...broken }],
    ["imported under a condition", { "node.py": "import os\nif os.getenv('B'):\n    import b\n", ...broken }],
    ["caught", { "node.py": "try:\n    import b\nexcept Exception:\n    pass\n", ...broken }],
    [
      "the package around a script",
      { "kit/node.py": "x = 1\n", "kit/__init__.py": "x = = 1\n" },
      { path: "kit/node.py" },
    ],
  ];
  expect(disagreements("SYNTAX_INVALID", true, cases)).toEqual([]);
});

test.each([
  [">=3.8", []],
  ["<=3.10", []],
  ["==3.10.12", []],
  ["not a range", []],
  [">=3.8,<3.10", ["SYNTAX_INVALID"]],
  ["~=3.9.2", ["SYNTAX_INVALID"]],
])("`match` under requires-python %s", (range, codes) => {
  expect(startCodes({ "node.py": MATCH, ...limitedTo(range) })).toEqual(codes);
});

test("a form that is too new points at the code and at the range", () => {
  const [{ related, hint }] = startFindings({ "node.py": `x = 1\r\n${MATCH}`, ...limitedTo("<3.10") });
  expect(related.map(({ location }) => `${location.file}:${location.line}`)).toEqual(["node.py:2", "pyproject.toml:3"]);
  expect(hint).toContain("<3.10");
});

test("a module that several nodes import is one finding, which names them all", () => {
  const files = { "a.py": "import shared\n", "b.py": "import shared\n", "shared.py": "x = = 1\n" };
  const findings = startFindings(files, [{ path: "a.py" }, { path: "b.py" }]);
  expect(findings.map(({ detail }) => detail)).toEqual([
    expect.stringMatching(/^`n0` and `n1` cannot start: `shared.py:1`/),
  ]);
});

test("a file that is too deep to parse is not blamed, and the next one is still judged", () => {
  for (const depth of [20_000, 20_001]) {
    expect(startCodes({ "node.py": `x = ${"[".repeat(depth)}${"]".repeat(depth)}\n` })).toEqual([]);
  }
  expect(startCodes({ "node.py": "after_deep = = 1\n" })).toEqual(["SYNTAX_INVALID"]);
});

test("a second run gives the same findings from the cache, and loads no parser", () => {
  const cwd = folder({
    "flow.yml": "nodes:\n  - {id: a, path: a.py}\n  - {id: b, path: b.py, env: {N: 1.5}}\n",
    "a.py": "x = = 1\n",
    "b.py": "import os\nint(os.getenv('N'))\nfrom lib import X\n",
    "lib.py": "Y = 1\n",
    "loaded.cjs": "process.on('exit', () => console.error(Object.keys(require.cache).join()));",
  });
  const options = { cwd, env: { GRAPHVET_CACHE_DIR: folder() }, node: ["--require", "./loaded.cjs"] };
  const [first, second] = [1, 2].map(() => spawnCli(["validate", "flow.yml"], options));
  expect(first.stdout).toMatch(/SYNTAX_INVALID.*IMPORT_INVALID.*ENV_INVALID/s);
  expect(second.stdout).toBe(first.stdout);
  for (const parser of [/ruff_wasm/, /code-analyze/, /module-names/]) {
    expect(first.stderr).toMatch(parser);
    expect(second.stderr).not.toMatch(parser);
  }
});

test("an error at a line's end has the same place with CRLF", () => {
  const placeWith = (end) => startFindings({ "node.py": `from os${end}x = 1${end}` })[0].related[0].location;
  expect(placeWith("\r\n")).toEqual(placeWith("\n"));
});

test("a project that itself lies in site-packages keeps its range of Pythons", async () => {
  const files = {
    ...limitedTo("<3.10"),
    "node.py": MATCH,
    "graphvet.toml": "",
    "flow.yml": "nodes: [{id: a, path: node.py}]",
  };
  const root = folder(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`site-packages/kit/${name}`, text])),
  );
  expect((await runCli(["validate", "flow.yml"], { cwd: `${root}/site-packages/kit` })).stdout).toContain(
    "SYNTAX_INVALID",
  );
});
