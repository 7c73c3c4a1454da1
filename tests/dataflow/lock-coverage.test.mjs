// Each way to run changed code under a locked id: the lock covers the code, or lists the node.
import { expect, test } from "vitest";
import { inMemory, internals } from "../support/internals.mjs";

const LOCK = "registry/graphvet.lock";
const BASE = {
  "graphvet.toml": "",
  "registry/schema/schemas.toml": "",
  "registry/manifests/eye.yaml":
    "{id: eye, kind: node, provides: [x], inputs: {}, outputs: {}, safety_class: decision, eval: null, origin: local, source: nodes/eye.py}\n",
  "flow.yml": "nodes: [{id: eye}]",
};

function lock(code, more = {}) {
  const { lockRegistryOf, memoryHost, Workspace } = internals;
  const files = { ...BASE, "nodes/eye.py": `${code}\n`, ...more };
  const host = { ...memoryHost(files), write: (_, text) => (files[LOCK] = text) };
  const { incomplete } = lockRegistryOf(new Workspace(host, {})).report;
  return { files, reasons: incomplete.map(({ reason }) => reason) };
}

const complaints = (files) => inMemory(files).report.errors.map(({ code, detail }) => `${code} ${detail}`);
const project = (name, more = "") => `[project]\nname = "${name}"\n${more}`;
const WORKSPACE = project("top", '[tool.uv.workspace]\nmembers = ["libs/*"]\n');
const OPTICS = { "libs/a/pyproject.toml": project("a"), "libs/a/src/optics/__init__.py": "" };

test.each([
  ["a workspace member", "import optics", { "pyproject.toml": WORKSPACE, ...OPTICS }, "libs/a/src/optics/__init__.py"],
  [
    "another package of the project",
    "from optics import glass",
    { ...OPTICS, "libs/a/src/optics/glass.py": "" },
    "libs/a/src/optics/glass.py",
  ],
  [
    "a package that only another package imports",
    "import optics",
    { ...OPTICS, "libs/a/src/optics/__init__.py": "import units", "deep/b/setup.py": "", "deep/b/units.py": "" },
    "deep/b/units.py",
  ],
  [
    "one part of a namespace package",
    "import acme.arm",
    { "a/setup.py": "", "a/acme/leg.py": "", "b/setup.py": "", "b/acme/arm.py": "" },
    "b/acme/arm.py",
  ],
  [
    "a deep namespace package",
    "import acme.a.b.arm",
    { "a/setup.py": "", "a/acme/a/b/arm.py": "" },
    "a/acme/a/b/arm.py",
  ],
  ["an import after a form feed", "\fimport lens", { "nodes/lens.py": "" }, "nodes/lens.py"],
  [
    "a module that is imported by a literal name",
    'import importlib\nimportlib.import_module("lens")',
    { "nodes/lens.py": "" },
    "nodes/lens.py",
  ],
  ["a new file that hides a standard module from a library", "import dora", {}, "nodes/threading.py"],
  ["a new package that hides one that dora imports", "import dora", {}, "nodes/numpy/__init__.py"],
  ["a new `sitecustomize`", "", { "pyproject.toml": project("top"), "src/x.py": "" }, "src/sitecustomize.py"],
  [
    "a new extension module beside a module",
    "import lens",
    { "nodes/lens.py": "" },
    "nodes/lens.cpython-312-x86_64-linux-gnu.so",
  ],
  [
    "a new extension module in a package",
    "import lens",
    { "nodes/lens/__init__.py": "" },
    "nodes/lens/__init__.abi3.so",
  ],
  ["new bytecode in place of an installed package", "import scipy", {}, "nodes/scipy.pyc"],
])("%s is covered", (_, code, more, changed) => {
  const { files, reasons } = lock(code, more);
  expect([reasons, complaints(files)]).toEqual([[], []]);
  expect(complaints({ ...files, [changed]: "halt()" })).toEqual([
    expect.stringContaining(`SOURCE_CHANGED \`${changed}\``),
  ]);
});

test.each([
  ["import sys\nsys.path.insert(0, where)", "sys.path"],
  ["import os, sys as system\nsystem.path[:0] = [where]", "sys.path"],
  ["from sys import (argv,\n  path as search)", "sys.path"],
  ["from sys import *", "sys.*"],
  ["import os\nos.sys . \\\n  path.append(where)", "sys.path"],
  ["import sys\ngetattr(sys, name).append(where)", "sys"],
  ["import sys\nother = sys", "sys"],
  ["from compat import s\ns.meta_path.append(finder)", "sys.meta_path", { "nodes/compat.py": "import sys as s" }],
  ['import importlib\nimportlib.import_module(".glass", package="optics")', "importlib"],
  ["from importlib import import_module as get", "importlib"],
  ["import importlib.util as u\nu.spec_from_file_location(a, b)", "importlib"],
  ['__import__("optics", fromlist=["glass"])', "__import__"],
  ["from runpy import run_path as go", "runpy"],
  ["run = exec\nrun(text)", "exec"],
  ["ｅxec(text)", "exec"],
  ['print(f"{eval(text)}")', "eval"],
  ['print(f"{row["#"]}"); exec(text)', "exec"],
  ["import subprocess as sp", "subprocess"],
  ["from asyncio import create_subprocess_exec", "create_subprocess_exec"],
  ['import os as o\no.system("python other.py")', "os.system"],
  ["from os import execv", "os.execv"],
  ["import json, site", "site"],
  ['__import__("subprocess").run(command)', "subprocess"],
  ['import importlib\nimportlib.import_module("sys").path.append(where)', "sys.path"],
  ['import sys\nglobals()["sys"].path.append(where)', "globals"],
  ["from compat import s as é\né.path.append(where)", "sys.path", { "nodes/compat.py": "import sys as s" }],
  ["# coding: utf-7", "an encoding", {}, /an encoding/],
  ["import ｌens", "a letter", {}, /letters/],
  ["import optics", "__path__", { "nodes/optics/__init__.py": "__path__.append(where)" }],
  ["from optics import *", "__all__", { "nodes/optics/__init__.py": "__all__ = [name for name in found]" }],
  ["from ctypes import CDLL", "ctypes"],
  ["import pickle", "pickle"],
  ["import torch as t\nt.load(path)", "torch.load"],
  ["import lens", "nodes/lens.so", { "nodes/lens.so": "" }],
  ["import lens", "nodes/lens.pyx", { "nodes/lens.pyx": "" }],
  ["import fast_lens", "rust/pyproject.toml", { "rust/pyproject.toml": project("fast-lens"), "rust/src/lib.rs": "" }],
  [
    "import lens",
    "a/pyproject.toml",
    { "a/pyproject.toml": project("a", '[tool.setuptools.package-dir]\nlens = "lib"') },
  ],
  ["import lens", "b/lens.py", { "setup.py": "", "lens.py": "", "b/setup.py": "", "b/lens.py": "" }],
  ["import lens", "shared/lens.py", { "shared/lens.py": "" }],
  ["import optics", "old/optics", { ...OPTICS, "old/setup.py": "", "old/optics/__init__.py": "" }, /optics/],
])("%j is listed, for %s", (code, cause, more, instead) => {
  expect(lock(code, more).reasons).toEqual([
    instead ? expect.stringMatching(instead) : expect.stringContaining(`\`${cause}\``),
  ]);
});

test("ordinary code is fully locked, and other code may change", () => {
  const code = [
    '"""Runs no subprocess, and leaves sys.path alone."""',
    "import os, re, sys  # exec comes later",
    "from os import path, environ",
    "from optics import code, site",
    'model.eval(); re.compile("eval"); run(eval=True, os=1)',
    'print(f"eval of {os.path.basename(sys.argv[0])}", file=sys.stderr)',
  ].join("\n");
  const { files, reasons } = lock(code, {
    ...OPTICS,
    "libs/a/src/optics/__init__.py": '__all__ = [\n  "a",  # b\n]\n',
  });
  expect(reasons).toEqual([]);
  expect(complaints({ ...files, "nodes/ear.py": "", "libs/a/src/optics/unused.py": "" })).toEqual([]);
});

// Written by the release before other packages were recorded, for the files of the test below.
const EARLIER_LOCK = `{
  "files": {
    "graphvet.toml": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
    "nodes/eye.py": "afd93f1e9cec902281760faf3360b7f38d0503e0edb0b1aff6bc814ee7413e94",
    "registry/manifests/eye.yaml": "48cf4ff83b8d104dda1bcccce1cecb5b9a884bf524a0122ccc9b0bb509c06dd0",
    "registry/schema/schemas.toml": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
  },
  "nodes": {
    "eye": [
      "nodes/eye.py",
      "registry/manifests/eye.yaml"
    ]
  },
  "version": 1
}
`;

test("an earlier lock passes what it recorded, and asks for a review of an imported package that it left out", () => {
  const files = { ...BASE, "nodes/eye.py": "import optics\n", [LOCK]: EARLIER_LOCK };
  expect(complaints(files)).toEqual([]);
  expect(complaints({ ...files, ...OPTICS })).toEqual([
    expect.stringMatching(/optics.*an earlier graphvet did not record it/),
  ]);
});
