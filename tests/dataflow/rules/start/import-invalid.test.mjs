import { expect, test } from "vitest";
import {
  asModule,
  COMMAND,
  disagreements,
  OPERATOR,
  pyproject,
  SCRIPT,
  startCodes,
  startFindings,
} from "../../../support/start.mjs";

const KIT = { "kit/__init__.py": "", "kit/units.py": "METRE = 1\n" };
const script = (text, files, node) => [text, { ...KIT, "node.py": `${text}\n`, ...files }, node];
const command = (text, files, more) => [
  `command: ${text}`,
  { ...KIT, "pyproject.toml": pyproject("kit.cli:main", more), "kit/cli.py": `${text}\ndef main(): pass\n`, ...files },
  COMMAND,
];
const lib = (text, use = "from lib import X") => [text, { "node.py": `${use}\n`, "lib.py": `${text}\n` }];

test("an import that fails in Python is reported", () => {
  const cases = [
    ...["import kit.unit", "import kit.Units as u", "from kit.unit import METRE", "from kit import unit"].map((each) =>
      script(each),
    ),
    ...["from kit.units import METRE, YARD", "import kit.units.METRE", "from kit.unit import *"].map((each) =>
      script(each),
    ),
    script("from .kit import units"),
    script("from . import kit"),
    script("import helper", { "helper.py": "from .kit import units\n" }),
    script("import kit", { "kit/__init__.py": "from . import unit\n" }),
    script("from kit import units", { "kit/units.py": "from ..other import X\n" }),
    script("def main():\n    import kit.unit\nif __name__ == '__main__':\n    main()"),
    script("try:\n    import kit.unit\nexcept KeyboardInterrupt:\n    pass"),
    script("from bare.a import X\nfrom bare.b import X", { "bare/a.py": "X = 1\n" }),
    script("from extra import Y", { "libs/extra.py": "X = 1\n" }, { ...SCRIPT, env: { PYTHONPATH: "libs" } }),
    script("from .kit import units\nclass Operator:\n    on_event = None", {}, OPERATOR),
    script("from .kit import units", {}, { path: "python3", args: "node.py" }),
    lib("if __name__ == '__main__':\n    X = 1"),
    lib("from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    X = 1"),
    script("from bare.camra import X", { "bare/camera.py": "X = 1\n" }),
    command("", { "kit/__init__.py": "from .gone import X\n" }),
    ["-m, its package", { "kit/__init__.py": "from .gone import X\n", "kit/cli.py": "x = 1\n" }, asModule("kit.cli")],
    script("import sys\nsys.path.append('v')\nimport kit.unit", { "v/kit/unit.py": "" }),
    script("import os, sys\nsys.path.insert(0, os.path.dirname(__file__))\nfrom kit.units import YARD"),
    lib("X: int"),
    lib("def f():\n    X = 1"),
    lib("class A:\n    X = 1"),
    command("from units import METRE"),
    command("from .units import YARD"),
    command("import kit.unit", { "kit/__init__.py": "import sys\nsys.path.insert(0, 'vendor')\n" }),
    ["-m", { ...KIT, "kit/cli.py": "import units\n" }, asModule("kit.cli")],
    [
      "an entry function",
      {
        ...command("")[1],
        "kit/cli.py":
          "import sys\ndef main():\n    import kit.unit\nif __name__ == '__main__':\n    sys.exit(main())\n",
      },
      COMMAND,
    ],
  ];
  expect(disagreements("IMPORT_INVALID", false, cases)).toEqual([]);
});

test("an import that works in Python is not", () => {
  const cases = [
    ...["import kit.units", "from kit import units, __file__", "from kit.units import *"].map((each) => script(each)),
    script("try:\n    import kit.unit\nexcept (OSError, ImportError):\n    pass"),
    script("import contextlib\nwith contextlib.suppress(ImportError):\n    import kit.unit"),
    script("import typing\nif typing.TYPE_CHECKING:\n    import kit.unit"),
    script("import lib", { "lib.py": "if __name__ == '__main__':\n    import kit.unit\n" }),
    script("from json import loads", { "json/notes.txt": "" }),
    script("from time import sleep", { "time.py": "x = 1\n" }),
    script("import sys\nsys.path.insert(0, 'v')\nfrom lib import X", { "lib.py": "Y = 1\n", "v/lib.py": "X = 1\n" }),
    script("try:\n    import boot\nexcept ImportError:\n    pass\nfrom lib import X", {
      "boot.py": "import sys\nsys.path.insert(0, 'v')\n",
      "lib.py": "Y = 1\n",
      "v/lib.py": "X = 1\n",
    }),
    script("import kit.old", { "kit/__init__.py": "import sys, os\nsys.modules['kit.old'] = os\n" }),
    script("import kit.more", { "kit/__init__.py": "__path__.append('v')\n", "v/more.py": "" }),
    script("import kit\nkit.LATE = 1\nfrom kit import LATE"),
    script("__package__ = 'kit'\nfrom .units import METRE"),
    script("from kit import broken", { "kit/__init__.py": "broken = 1\n", "kit/broken.py": "import kit.unit\n" }),
    ...["X, *Y = 1, 2", "for X in [1]: pass", "with open(__file__) as X: pass", "(X := 1)", "Y = X = 1"].map((each) =>
      lib(each),
    ),
    ...[
      "def f():\n    global X\n    X = 1\nf()",
      "import os as X",
      "async def X(): pass",
      "[Y, (X, Z)] = 1, (2, 3)",
    ].map((each) => lib(each)),
    lib("try:\n    from nowhere import X\nexcept ImportError:\n    X = None"),
    lib("def f(a=(X := 1)): pass"),
    lib("class A:\n    global X\n    X = 1"),
    lib("Y = 1", "import lib as same\nfor name in 'X': setattr(same, name, 1)\nfrom lib import X"),
    script("import os\nif os.sep:\n    raise SystemExit\nimport kit.unit"),
    script("import sys\nsys.path.append('v')\nfrom bare import a, b", { "bare/a.py": "", "v/bare/b.py": "" }),
    lib("exec('X = 1')"),
    lib("import os.path", "from lib import os"),
    command("import logging", { "kit/logging.py": "x = 1\n" }),
    command("from . import units\nfrom .units import METRE"),
    ["beside a script", { ...KIT, "kit/cli.py": "import units\n" }, { path: "kit/cli.py" }],
    [
      "beside an operator",
      { "ops/a.py": "X = 1\n", "ops/op.py": "from a import X\nclass Operator:\n    on_event = X\n" },
      { operator: { python: "ops/op.py" } },
    ],
  ];
  expect(disagreements("IMPORT_INVALID", true, cases)).toEqual([]);
});

test.each([
  lib("type X = int"),
  script(
    "",
    { "yolo/op.py": "from yolo import Net\nclass Operator: on_event = Net\n" },
    { operator: { python: "yolo/op.py" } },
  ),
  script(
    "from serial.tools import ports",
    { "serial/tools.py": "x = 1\n" },
    { ...SCRIPT, build: "pip install pyserial" },
  ),
  script("import numpy.nothing"),
  script("from kit import scan_pb2, _version"),
  script("from kit.fast import run", { "kit/fast.pyx": "" }),
  script("import kit.made", { ".gitignore": "made.py\n" }),
  script("import kit.sdk.arm", { ".gitmodules": "[submodule 'sdk']\n\tpath = kit/sdk\n" }),
  script("from models.yolo import Net", { "models/convert.py": "x = 1\n" }),
  script("import kit.built", {}, { ...SCRIPT, build: "make" }),
  script("import kit.there", {}, { ...SCRIPT, deploy: { machine: "arm" } }),
  command("import serial", { "kit/serial.py": "x = 1\n" }, 'dependencies = ["pyserial"]'),
  command("import cv2", { "kit/cv2.py": "import cv2\n" }),
])("the files cannot judge %s", (_, files, node) => {
  expect(startCodes(files, node)).toEqual([]);
});

test("a submodule of git counts only at its own path, and `*.so` excuses nothing", () => {
  const [, files] = script("import kit.sdk", { ".gitmodules": "\tpath = old/kit/sdk\n", ".gitignore": "*.so\n" });
  expect(startCodes(files)).toEqual(["IMPORT_INVALID"]);
});

test("a script finds the package that it lies in, with no build", () => {
  const files = {
    "pyproject.toml": "[project]\nname = 'kit'\n",
    "src/kit/__init__.py": "",
    "src/kit/units.py": "METRE = 1\n",
  };
  const [{ hint, related }] = startFindings(
    { ...files, "nodes/a.py": "\nfrom kit.units import METER\n" },
    { path: "nodes/a.py" },
  );
  expect(hint).toContain("Did you mean `METRE`?");
  expect(related[0].location).toMatchObject({ file: "nodes/a.py", line: 2 });
});

test("maturin excuses only the module that it compiles", () => {
  const maturin = '[build-system]\nbuild-backend = "maturin"\n[tool.maturin]\nmodule-name = "kit._core"';
  const codesFor = (text) => startCodes(...command(text, {}, maturin).slice(1));
  expect([codesFor("from . import _core"), codesFor("from . import _cord")]).toEqual([[], ["IMPORT_INVALID"]]);
});

test("one missing module is one finding, with each import of it", () => {
  const findings = startFindings(script("import kit.sdk.arm\nfrom kit.sdk import leg")[1]);
  expect(findings.map(({ related }) => related.map(({ location }) => location.line))).toEqual([[1, 2]]);
});

test("a file that hides dora's module is to be renamed", () => {
  const [{ hint }] = startFindings(script("from dora import Node", { "dora.py": "x = 1\n" })[1]);
  expect(hint).toContain("Rename `dora.py`");
});
