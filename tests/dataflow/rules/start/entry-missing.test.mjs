import { expect, test } from "vitest";
import {
  asModule,
  COMMAND,
  disagreements,
  OPERATOR,
  pyproject,
  startCodes,
  startFindings,
} from "../../../support/start.mjs";

const MAIN = "def main(): pass\n";
const HANDLER = "    def on_event(self, event, send): return self.status\n";
const command = (title, reference, files, more) => [
  title,
  { "pyproject.toml": pyproject(reference, more), "kit/__init__.py": "", ...files },
  COMMAND,
];
const operator = (title, text, files) => [title, { "node.py": text, ...files }, OPERATOR];

test("an entry that Python does not find is reported", () => {
  const cases = [
    command("no function", "kit.cli:main", { "kit/cli.py": "def run(): pass\n" }),
    command("only a method", "kit.cli:main", { "kit/cli.py": "class A:\n    def main(self): pass\n" }),
    command("an empty package", "kit:main", { "kit/cli.py": MAIN }),
    command("no module", "kit.app:main", { "kit/cli.py": MAIN }),
    command("no package", "kot.cli:main", { "kit/cli.py": MAIN }),
    command("a star that lacks it", "kit:main", { "kit/__init__.py": "from .cli import *\n", "kit/cli.py": "x = 1\n" }),
    ["under src", { "pyproject.toml": pyproject("kit:main"), "src/kit/__init__.py": "x = 1\n" }, COMMAND],
    ["-m, no module", { "kit/__init__.py": "", "kit/cli.py": MAIN }, asModule("kit.app")],
    ["-m, no __main__", { "kit/__init__.py": "", "kit/cli.py": MAIN }, asModule("kit")],
    operator("no class", `class Camera:\n${HANDLER}`),
    operator("no method", "class Operator:\n    def on_input(self, event, send): pass\n"),
    operator("nor in its base", "from base import Base\nclass Operator(Base): pass\n", {
      "base.py": "class Base: pass\n",
    }),
  ];
  expect(disagreements("ENTRY_MISSING", false, cases)).toEqual([]);
});

test("an entry that Python finds is not", () => {
  const cases = [
    command("imported", "kit:main", {
      "kit/__init__.py": "from .cli import run as main\n",
      "kit/cli.py": "run = int\n",
    }),
    command("by a star", "kit:main", { "kit/__init__.py": "from kit.cli import *\n", "kit/cli.py": MAIN }),
    command("by a library's star", "kit:getcwd", { "kit/__init__.py": "from os import *\n" }),
    command("by __getattr__", "kit.cli:main", { "kit/cli.py": "def __getattr__(name): return int\n" }),
    command("by globals()", "kit.cli:main", { "kit/cli.py": "globals()['ma' + 'in'] = int\n" }),
    command("under a condition", "kit.cli:main", { "kit/cli.py": `import os\nif os.sep:\n    ${MAIN}` }),
    command("in the standard library", "os:getcwd", {}),
    ["-m with __main__", { "kit/__init__.py": "", "kit/__main__.py": MAIN }, asModule("kit")],
    ["-m in a bare folder", { "kit/cli.py": MAIN }, asModule("kit.cli")],
    operator("in a base", "from base import Base\nclass Operator(Base): pass\n", {
      "base.py": `class Base:\n${HANDLER}`,
    }),
    operator("an alias", `class Camera:\n${HANDLER}Operator = Camera\n`),
    operator("set in __init__", "class Operator:\n    def __init__(self): self.on_event = print\n"),
    operator("set from outside", "class Operator: pass\nOperator.on_event = print\n"),
    operator(
      "by a decorator",
      "def add(c):\n    setattr(c, 'on_' + 'event', print)\n    return c\n@add\nclass Operator: pass\n",
    ),
    operator("by __getattr__", "class Operator:\n    def __getattr__(self, name): return print\n"),
  ];
  expect(disagreements("ENTRY_MISSING", true, cases)).toEqual([]);
});

test.each([
  command("a placeholder", "kit.cli:main", { "kit/cli.py": '"""To come."""\n# Soon.\n' }),
  command("a compiled module", "kit.fast:main", { "kit/fast.cpython-311-x86_64-linux-gnu.so": "" }),
  command("a native build", "kit.fast:main", {}, '[build-system]\nbuild-backend = "scikit_build_core.build"'),
  command("a dependency's module", "serial.tools:main", {}, 'dependencies = ["pyserial"]'),
  command("a renamed folder", "other.cli:main", {}, '[tool.setuptools.package-dir]\nother = "kit"'),
  operator("an empty operator", ""),
  operator("a library's base class", "from robots import Base\nclass Operator(Base): pass\n"),
  ["-m of a library", {}, asModule("uvicorn")],
])("%s tells nothing", (_, files, node) => {
  expect(startCodes(files, node)).toEqual([]);
});

test("the finding names the near miss, and points at the entry point", () => {
  const [, files] = command("", "kit.cli:main", { "kit/cli.py": "def mian(): pass\n" });
  const [{ hint, related }] = startFindings(files, COMMAND);
  expect(hint).toContain("`mian`");
  expect(related.map(({ location }) => `${location.file}:${location.line}`)).toEqual([
    "pyproject.toml:4",
    "kit/cli.py:1",
  ]);
});
