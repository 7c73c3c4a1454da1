// Compares the verdicts of `preflight` with real starts of a node, in real environments, and runs each hint's command.
//   micromamba create -p /tmp/lab -c conda-forge python pip uv numpy pyarrow setuptools hatchling editables
//   node bench/preflight.mjs /tmp/lab [TEXT]
// It installs into that conda environment and uninstalls again. It needs no network: dora-rs and `dora` are stand-ins.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const [conda, only = ""] = [resolve(process.argv[2]), process.argv[3]];
const CLI = join(import.meta.dirname, "..", "dist", "graphvet.js");
const top = realpathSync(mkdtempSync(join(tmpdir(), "graphvet-preflight-")));
const [wheels, python] = [join(top, "wheels"), join(conda, "bin", "python")];

function write(root, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text, { mode: 0o755 });
  }
}

function wheel(name, version, files, { requires = [], copied = [] } = {}) {
  const [stem, tree] = [`${name.replaceAll("-", "_")}-${version}`, mkdtempSync(join(top, "wheel-"))];
  const needs = requires.map((each) => `Requires-Dist: ${each}\n`).join("");
  for (const path of copied) cpSync(path, join(tree, path.split("/").at(-1)), { recursive: true });
  write(tree, {
    ...files,
    [`${stem}.dist-info/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n${needs}`,
    [`${stem}.dist-info/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    [`${stem}.dist-info/RECORD`]: "",
  });
  const paths = readdirSync(tree, { recursive: true }).filter(
    (path) => /\.\w+$|[A-Z]$/.test(path) && !path.endsWith("-info"),
  );
  write(tree, { [`${stem}.dist-info/RECORD`]: paths.map((path) => `${path},,\n`).join("") });
  mkdirSync(wheels, { recursive: true });
  execFileSync(python, ["-m", "zipfile", "-c", join(wheels, `${stem}-py3-none-any.whl`), ...readdirSync(tree)], {
    cwd: tree,
  });
}

/** pip builds a package in an empty environment, so the build tools must be wheels too. */
function repackBuildTools() {
  const lib = join(conda, "lib");
  const site = join(
    lib,
    readdirSync(lib).findLast((name) => /^python3\.\d+$/.test(name)),
    "site-packages",
  );
  const tools = {
    setuptools: [],
    editables: [],
    packaging: [],
    pathspec: [],
    pluggy: [],
    trove_classifiers: [],
    tomlkit: [],
  };
  const has = (name) => readdirSync(site).includes(name);
  tools.hatchling = Object.keys(tools).slice(1).filter(has);
  for (const [name, requires] of Object.entries(tools).filter(([each]) => has(each))) {
    const record = readdirSync(site).find((each) => each.startsWith(`${name}-`));
    const version = /-([\d.]*\d)/.exec(record)[1];
    const entryPoints = spawnSync("cat", [join(site, record, "entry_points.txt")], { encoding: "utf8" }).stdout;
    const copied = [name, ...(name === "setuptools" ? ["_distutils_hack", "distutils-precedence.pth"] : [])];
    const files = { [`${name}-${version}.dist-info/entry_points.txt`]: entryPoints };
    wheel(name, version, files, { requires, copied: copied.map((each) => join(site, each)) });
  }
}

// The stand-in refuses another version, as a daemon would.
const doraApi = (version) => ({
  "dora/__init__.py": "from .dora import Node\n",
  "dora/dora.py": `def Node():\n    assert "${version}" == "1.0.0", "version mismatch"\n    return []\n`,
});
for (const version of ["0.5.0", "1.0.0"]) wheel("dora-rs", version, doraApi(version));
wheel("dora", "0.0.3", { "dora/__init__.py": "class Dora: pass\n" });
wheel("valves", "1.0", { "valves/__init__.py": "" });
wheel("valves", "2.0", { "valves/__init__.py": "OPEN = 1\n" });
wheel("pyserial", "3.5", { "serial/__init__.py": "" });
wheel("acme-gauges", "1.0", { "acme/gauges/__init__.py": "" });
wheel("acme-dials", "1.0", { "acme/dials/__init__.py": "" });
repackBuildTools();

const node = (imports) =>
  `${imports}\nfrom dora import Node\n\ndef main():\n    for event in Node():\n        print(event)\n`;
const script = (imports, fields = "") => ({
  files: { "flow.yml": `nodes:\n  - id: pump\n    path: pump.py\n${fields}`, "pump.py": `${node(imports)}\nmain()\n` },
  start: "python pump.py",
});
const BACKENDS = {
  setuptools: ["setuptools", "setuptools.build_meta", ""],
  hatch: ["hatchling", "hatchling.build", ""],
  "hatch, exact": ["hatchling", "hatchling.build", "[tool.hatch.build]\ndev-mode-exact = true\n"],
};
function packaged(backend, layout, imports = "", needs = "") {
  const [tool, module, more] = BACKENDS[backend];
  const project = `[project]\nname = "pumps"\nversion = "1"\ndependencies = [${needs}]\nscripts = {run-pump = "pumps.main:main"}\n`;
  return {
    files: {
      "flow.yml": "nodes:\n  - id: pump\n    path: run-pump\n",
      "pkg/pyproject.toml": `[build-system]\nrequires = ["${tool}"]\nbuild-backend = "${module}"\n${project}${more}`,
      [`pkg/${layout}pumps/__init__.py`]: "",
      [`pkg/${layout}pumps/parts.py`]: `${imports}\n`,
      [`pkg/${layout}pumps/main.py`]: node("from . import parts"),
    },
    start: "run-pump",
  };
}
const usingPackage = (backend, layout) => {
  const [own, user] = [packaged(backend, layout), script("import pumps.parts")];
  return { ...user, files: { ...own.files, ...user.files } };
};

function usingNamespace(part) {
  const user = script(`import acme.${part}`);
  const pyproject = '[project]\nname = "acme-gauges"\nversion = "2"\n';
  return { ...user, files: { ...user.files, "pkg/pyproject.toml": pyproject, "pkg/acme/gauges/__init__.py": "" } };
}

/** `setup` runs after dora-rs is installed. `$PIP` is the environment's installer. */
const CASES = [
  ["sound", script("import json, os.path"), ""],
  ["numpy and pyarrow", script("import numpy, pyarrow.compute"), "", { hasNoWheel: true }],
  ["no dora-rs", script(""), "$UNPIP dora-rs"],
  ["the other dora", script(""), "$UNPIP dora-rs && $PIP dora"],
  ["the other dora, over dora-rs", script(""), "$PIP dora"],
  ["an older dora-rs", script(""), "$PIP dora-rs==0.5.0"],
  ["plain", script("import valves"), "$PIP valves"],
  ["plain, missing", script("import valves"), ""],
  ["plain, by another name", script("import serial"), ""],
  [
    "plain, files deleted",
    script("import valves"),
    "$PIP valves && rm -r $(python -c 'import valves; print(*valves.__path__)')",
  ],
  ["namespace", script("import acme.gauges"), "$PIP acme-gauges"],
  ["namespace, missing", script("import acme.gauges"), "", { hasNoCommand: true }],
  ["namespace, another part", script("from acme import gauges"), "$PIP acme-dials"],
  ["namespace, editable", usingNamespace("gauges"), "$PIP acme-dials && $PIP -e pkg"],
  ["namespace, editable, another part", usingNamespace("dials"), "$PIP -e pkg"],
  ["a bare folder of that name", script("from valves import OPEN"), "mkdir valves"],
  ["a file hides dora", script(""), "echo 'Node = None' > dora.py", { hasNoCommand: true }],
  ["a syntax error", script("def f():\n    nonlocal level"), "", { hasNoCommand: true }],
  ["removed from Python", script("import imp"), "", { hasNoCommand: true }],
  [
    "PYTHONPATH",
    { ...script("import valves", "    env: {PYTHONPATH: lib}\n"), start: "PYTHONPATH=lib python pump.py" },
    "mkdir lib && : > lib/valves.py",
  ],
  ["optional", script("try:\n    import valves\nexcept ImportError:\n    pass"), ""],
  ["build not run", script("import valves", "    build: pip install valves\n"), ""],
  ["outside a pin", script("from valves import OPEN", "    build: pip install valves==2.0\n"), "$PIP valves==1.0"],
  [
    "not active",
    script("import valves"),
    `${python} -m venv --without-pip .venv && ${conda}/bin/uv pip install -p .venv dora-rs valves`,
  ],
  ["package not installed", usingPackage("setuptools", ""), ""],
  ...[
    ["setuptools", ""],
    ["setuptools", "src/"],
    ["hatch", "src/"],
    ["hatch, exact", "src/"],
  ].flatMap(([backend, layout]) => {
    const kind = `${backend}, ${layout ? "src" : "flat"}`;
    const options = { hasNoCommand: true };
    const install = "$PIP editables -e pkg";
    return [
      [`editable (${kind})`, usingPackage(backend, layout), install],
      [`editable (${kind}), moved`, usingPackage(backend, layout), `${install} && mv pkg ../moved-$$`, options],
      [`editable command (${kind}), import missing`, packaged(backend, layout, "import valves"), install],
    ];
  }),
  [
    "installed command",
    packaged("setuptools", "src/", "import valves", '"valves"'),
    "$PIP ./pkg && echo 'import gone' > pkg/src/pumps/parts.py",
  ],
  [
    "installed command, import missing",
    packaged("setuptools", "src/", "import valves"),
    "$PIP ./pkg && : > pkg/src/pumps/parts.py",
  ],
  [
    "installed command, outside its range",
    packaged("hatch", "src/", "from valves import OPEN", '"valves>=2"'),
    "$PIP ./pkg && $PIP valves==1.0",
  ],
];

const OURS = "dora dora-rs valves pyserial acme-gauges acme-dials pumps";
const ENVIRONMENTS = {
  venv: { make: (prefix) => `${python} -m venv ${prefix}`, pip: "python -m pip" },
  uv: { make: (prefix) => `uv venv --python ${python} ${prefix}`, pip: "uv pip", hasUv: true },
  conda: { pip: "python -m pip" },
};

const tally = { agrees: 0, unchecked: 0, wrong: 0, hintsRun: 0, hintsThatCure: 0 };
for (const [kind, { make, pip, hasUv }] of Object.entries(ENVIRONMENTS)) {
  const [prefix, tools] = [make ? join(top, kind) : conda, join(top, `tools-${kind}`)];
  write(tools, {
    dora: `#!/bin/sh\n[ "$1" = build ] && exec ${pip} $(sed -n 's/.*build: pip //p' "$2")\necho dora-cli 1.0.0\n`,
  });
  if (hasUv) symlinkSync(join(conda, "bin", "uv"), join(tools, "uv"));
  const env = {
    PATH: `${prefix}/bin:${tools}:/usr/bin:/bin`,
    HOME: top,
    [make ? "VIRTUAL_ENV" : "CONDA_PREFIX"]: prefix,
    ...(!make && { CONDA_DEFAULT_ENV: prefix.split("/").at(-1) }),
    ...{ PIP_NO_INDEX: "1", PIP_FIND_LINKS: wheels, UV_OFFLINE: "1", UV_FIND_LINKS: wheels },
    ...{ PIP: `${pip} install`, UNPIP: `${pip} uninstall${hasUv ? "" : " -y"}` },
  };
  const quickly = (verb) => `${conda}/bin/uv pip ${verb} --python ${prefix}/bin/python`;
  if (make) execFileSync("/bin/sh", ["-c", make(prefix)], { env, cwd: top, stdio: "ignore" });
  for (const [name, { files, start }, setup, { hasNoWheel, hasNoCommand } = {}] of CASES) {
    if (!`${kind}: ${name}`.includes(only)) continue;
    const cwd = mkdtempSync(join(top, "project-"));
    const shell = (command) => spawnSync("/bin/sh", ["-c", command], { cwd, env, encoding: "utf8" });
    const check = `${process.execPath} ${CLI} preflight flow.yml --json`;
    write(cwd, { ...files, "graphvet.toml": "" });
    const made = shell(`${quickly("install")} dora-rs && ${setup || ":"}`);
    if (made.status !== 0) throw new Error(`${kind}: ${name}: ${made.stderr}`);
    const starts = shell(start).status === 0;
    const { ok, errors, unchecked = [] } = JSON.parse(shell(check).stdout);
    const outcome =
      ok === starts ? "agrees" : ok && unchecked.some(({ what }) => what === "machine") ? "unchecked" : "wrong";
    tally[outcome] += 1;
    const commands = errors.flatMap(({ hint }) => /[Rr]un `([^`]+)`/.exec(hint)?.[1] ?? []);
    const canRun = errors.length > 0 && !hasNoCommand && !(hasNoWheel && /numpy/.test(commands.join()));
    const cures = canRun && shell([...commands, start, check].join(" && ")).status === 0;
    tally.hintsRun += Number(canRun);
    tally.hintsThatCure += Number(cures);
    const hints = errors.length > 0 ? ` ${errors.map(({ code }) => code)}: ${commands.join(" && ")}` : "";
    console.log(
      `${kind}: ${name}: ${starts ? "starts" : "dies"}, ${outcome}${hints}${canRun && !cures ? " (NO CURE)" : ""}`,
    );
    shell(`${quickly("uninstall")} ${OURS}${hasUv ? " pip" : ""}`);
  }
}
rmSync(top, { recursive: true });
console.log(tally);
process.exitCode = tally.wrong > 0 || tally.hintsThatCure < tally.hintsRun ? 1 : 0;
