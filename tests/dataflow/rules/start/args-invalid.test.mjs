import { expect, test } from "vitest";
import {
  asModule,
  COMMAND,
  disagreements,
  inspectStart,
  pyproject,
  SCRIPT,
  startCodes,
} from "../../../support/start.mjs";

const program = (lines, parse = "p.parse_args()", options = "") =>
  `import argparse, os, sys\np = argparse.ArgumentParser(${options})\n${lines}\n${parse}\n`;
const RATE = "p.add_argument('-r', '--rate', type=int)";
const MODE = "p.add_argument('--mode', choices=['eco', 'fast'])";
const run = (args, text, files) => [
  `${args} for ${text}`,
  { "node.py": text, ...files },
  { ...SCRIPT, ...(args && { args }) },
];
const IN_MAIN = `from argparse import ArgumentParser\ndef build():\n    p = ArgumentParser()\n    ${RATE}\n    return p\ndef main(argv=None):\n    build().parse_args(argv)\n`;

test("arguments that argparse refuses are reported", () => {
  const cases = [
    ...["--speed 3", "--rate fast", "-r1.5", "--rate", "3"].map((args) => run(args, program(RATE))),
    run("--mode=slow", program(MODE)),
    run("--mode slow", program("MODES = ('eco', 'fast')\np.add_argument('--mode', choices=MODES)")),
    run("--gear 4", program("p.add_argument('--gear', type=int, choices=range(1, 4))")),
    run("", program("p.add_argument('--port', required=True)", "p.parse_known_args()")),
    run("", program("p.add_argument('port')")),
    run("1 x", program("p.add_argument('ports', type=int, nargs='+')")),
    run("--prot 1", program("p.add_argument('--port', required=True)")),
    run("--ra 3", program(RATE, undefined, "allow_abbrev=False")),
    run("--ra 3", program(`${RATE}\np.add_argument('--range')`)),
    run("--fast true", program("p.add_argument('--fast', action='store_true')")),
    run(
      "--rate x",
      program("g = p.add_argument_group('g')\ng.add_argument('--rate', type=float)", "p.parse_args(sys.argv[1:])"),
    ),
    run("--rate x", program("def add(q):\n    q.add_argument('--rate', type=int)\nadd(p)")),
    ["after the script", { "node.py": program(RATE) }, { path: "python3", args: "node.py --rate x" }],
    ["after the module", { "node.py": program(RATE) }, { path: "python3", args: "-m node --rate x" }],
    ["a command", { "pyproject.toml": pyproject("cli:main"), "cli.py": IN_MAIN }, { ...COMMAND, args: "--rate x" }],
  ];
  expect(disagreements("ARGS_INVALID", false, cases)).toEqual([]);
});

test("arguments that argparse takes are not", () => {
  const cases = [
    ...["", "--rat 3", "-r3", "--rate=-3", "--rate -3", "--rate ' 1_0'"].map((args) => run(args, program(RATE))),
    run("--other 1", program(RATE, "p.parse_known_args()")),
    run("--other 1", program(RATE, "p.parse_args([])")),
    run("--other 1", program(RATE, "sys.argv = sys.argv[:1]\np.parse_args()")),
    run("--other 1", program(RATE, "try:\n    p.parse_args()\nexcept SystemExit:\n    pass")),
    run("--other 1", program(RATE, "if len(sys.argv) < 2:\n    p.parse_args()")),
    run("--other 1", program("if os.sep:\n    p.add_argument('--other')")),
    run("--other 1", program("for flag in ['--other']:\n    p.add_argument(flag)")),
    run("--other 1", program("p.add_argument(*['--other'])")),
    run("--other 1", program("add = p.add_argument\nadd('--other')")),
    run(
      "--other 1",
      program("def more():\n    argparse.ArgumentParser.add_argument(p, '--other')\nif os.sep:\n    more()"),
    ),
    run("--other 1", program("getattr(p, 'add_' + 'argument')('--other')")),
    run("--no-fast", program("p.add_argument('--fast', action=argparse.BooleanOptionalAction)")),
    run("--mode slow", program("MODES = ['eco']\nMODES.append('slow')\np.add_argument('--mode', choices=MODES)")),
    run("--mode ECO", program("p.add_argument('--mode', type=str.lower, choices=['eco'])")),
    run("--rate x", program("int = str\np.add_argument('--rate', type=int)")),
    run("", program("p.add_argument('--port', required=not os.sep)")),
    run("", program("port = p.add_argument('--port', required=True)\nport.required = False")),
    run("a --b", program("p.add_argument('rest', nargs=argparse.REMAINDER)")),
    run("go --far", program("p.add_subparsers().add_parser('go').add_argument('--far', action='store_true')")),
    run("--rate 3", `import base\n${program("", undefined, "parents=[base.p], add_help=False")}`, {
      "base.py": program(RATE, ""),
    }),
    run("--other", program("words = sys.argv[1:]\nwords.remove('--other')", "p.parse_args(words)")),
    run("--other", program("import sys as system\nsystem.argv.pop()")),
    run("--mode slow", program("A = B = ['eco']\nB.append('slow')\np.add_argument('--mode', choices=A)")),
    run(
      "",
      program("try:\n    import nowhere\n    p.add_argument('--port', required=True)\nexcept ImportError:\n    pass"),
    ),
    run("+x 1", program("p.add_argument('+x')", undefined, "prefix_chars='+'")),
    ["the interpreter's own flags", { "node.py": program(RATE) }, asModule("node")],
  ];
  expect(disagreements("ARGS_INVALID", true, cases)).toEqual([]);
});

test("dora 0.x keeps the quotes in `args`", () => {
  const [, files, node] = run("--mode 'eco'", program(MODE));
  expect(startCodes(files, node)).toEqual([]);
  expect(startCodes(files, node, { dora: "0.5.0" })).toEqual(["ARGS_INVALID"]);
});

test("each fault stands on its word, and a slip has a fix", () => {
  const graph = "nodes:\n  - id: n\n    path: node.py\n    args: --raet=3 --mode slow\n";
  const { warnings } = inspectStart({ "node.py": program(`${RATE}\n${MODE}`), "flow.yml": graph }).report;
  expect(warnings.map(({ location, fix }) => [location.column, location.end_column, fix?.edits[0].text])).toEqual([
    [11, 17, "--rate"],
    [27, 31, undefined],
  ]);
  expect(warnings[1].related[0].location).toMatchObject({ file: "node.py", line: 4 });
});
