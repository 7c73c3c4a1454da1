import { expect, test } from "vitest";
import {
  COMMAND,
  disagreements,
  inspectStart,
  pyproject,
  SCRIPT,
  startCodes,
  startFindings,
} from "../../../support/start.mjs";

const run = (text, value = "12px") => [
  `${text} with ${value}`,
  { "node.py": `import os\n${text}\n` },
  { ...SCRIPT, env: { N: value } },
];

test("a value that the conversion refuses is reported", () => {
  const cases = [
    ...["1.5", "", "true", "0x1g"].map((value) => run("int(os.getenv('N', 1))", value)),
    run("float(os.environ['N'])", "0,5"),
    run("from os import environ\ntext = environ.get('N')\nint(text)"),
    run("int(os.getenv('N') or 3)"),
    run("text = os.getenv('N')\nif text is not None:\n    int(text)"),
    run("if 'N' in os.environ:\n    int(os.environ['N'])"),
    run("def number(name):\n    return int(os.getenv(name, 0))\nnumber('M')\nnumber('N')"),
    run("try:\n    int(os.environ['N'])\nexcept KeyError:\n    pass"),
    run("int(os.getenv('N').strip())"),
    run("text = os.getenv('N')\nfloat(text)\nint(text)", "1.5"),
    run("class Settings:\n    size = int(os.getenv('N'))"),
  ];
  expect(disagreements("ENV_INVALID", false, cases)).toEqual([]);
});

test("a value that the code copes with is not", () => {
  const cases = [
    ...["1_000", " 7 ", "-3"].map((value) => run("int(os.getenv('N'))", value)),
    run("float(os.getenv('N'))", "inf"),
    run("int(os.getenv('N') or 3)", ""),
    run("int(os.getenv('N'), 16)", "ff"),
    run("int(os.getenv('N').strip('px'))"),
    run("int(os.getenv('N')[:2])"),
    run("try:\n    int(os.getenv('N'))\nexcept (TypeError, ValueError):\n    pass"),
    run("text = os.getenv('N')\nsize = int(text) if text.isdigit() else text"),
    run("text = os.getenv('N')\nif text == '12px':\n    text = '12'\nint(text)"),
    run("def size(text):\n    if not text.isnumeric():\n        return 0\n    return int(text)\nsize(os.getenv('N'))"),
    run("if os.getenv('OTHER'):\n    int(os.getenv('N'))"),
    run("os.environ['N'] = '1'\nint(os.getenv('N'))"),
    run("copy = dict(os.environ)\ncopy['N'] = '1'\nint(copy['N'])"),
    run("del os.environ['N']\nint(os.getenv('N', 1))"),
    run("from contextlib import suppress as quiet\nwith quiet(ValueError):\n    int(os.getenv('N'))"),
    run("import collections\ndef size():\n    return int(os.getenv('N'))\ncollections.defaultdict(size)"),
    run("def int(text): pass\nint(os.getenv('N'))"),
    run("def later():\n    int(os.getenv('N'))"),
  ];
  expect(disagreements("ENV_INVALID", true, cases)).toEqual([]);
});

test("the value is judged as dora passes it on", () => {
  const codesFor = (value) => startCodes(...run("int(os.getenv('N'))", value).slice(1));
  expect(["2.0", "1e3", "${SIZE:-x}"].flatMap(codesFor)).toEqual([]);
  expect(codesFor(true)).toEqual(["ENV_INVALID"]);
});

test("a conversion in the event loop counts if an input of the graph surely leads to it", () => {
  const loop = "for event in Node():\n    if event['id'] == 'tick':\n        int(os.getenv('N'))";
  const detailsOf = (text, input) => {
    const [, files, node] = run(`from dora import Node\n${text}`);
    return startFindings(files, { ...node, inputs: { [input]: "dora/timer/secs/1" } }).map(({ detail }) => detail);
  };
  expect(detailsOf(loop, "tick")).toEqual([expect.stringContaining("when `tick` first arrives")]);
  expect(detailsOf(loop, "wake")).toEqual([]);
  expect(detailsOf(`if os.getenv('M'):\n${loop.replace(/^/gm, "    ")}`, "tick")).toEqual([]);
});

test("a wrapper may set another value", () => {
  const [, files, { env }] = run("int(os.getenv('N'))");
  expect(startCodes(files, { path: "env", args: "N=1 python3 node.py", env })).toEqual([]);
});

test("a value that the contract and the code both refuse is reported once", () => {
  const codesFor = (body) =>
    inspectStart(
      {
        "pyproject.toml": pyproject("cli:main"),
        "cli.py": `import os\ndef main():\n    ${body}\n`,
        "dora-node.yml":
          "apiVersion: 1\nname: kit\nnamespace: lab\nruntime: python\nentrypoint: tool\nenv:\n  N: {type: int}\n",
      },
      { ...COMMAND, env: { N: "12px" } },
    ).report.warnings.map(({ code }) => code);
  expect([codesFor("int(os.getenv('N'))"), codesFor("os.getenv('N')")]).toEqual([["ENV_INVALID"], ["NODE_CONTRACT"]]);
});
