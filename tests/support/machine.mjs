// Real virtual environments of the system's python3, with stand-ins for dora and uv.
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { vi } from "vitest";
import { preflightFile } from "../../dist/index.mjs";
import { folder, write } from "./project.mjs";

const ASK = "import os, sys; print(os.path.realpath(sys.executable)); print('%d.%d' % sys.version_info[:2])";
export const [PYTHON, PYTHON_MINOR] = execFileSync("python3", ["-Sc", ASK], { encoding: "utf8" }).trim().split("\n");

export const DORA_API = "class Node:\n    def __iter__(self):\n        return iter([])\n";
/** A node that imports dora, and whatever `imports` says. */
export const nodeWith = (imports = "") =>
  `${imports}\nfrom dora import Node\n\nfor event in Node():\n    print(event)\n`;
/** A graph of nodes that are given as `id: "field: value, …"`. */
export const flowOf = (nodes) =>
  `nodes:\n${Object.entries(nodes)
    .map(([id, fields]) => `  - {id: ${id}, ${fields}, inputs: {tick: dora/timer/secs/1}}\n`)
    .join("")}`;

/** A project in `files`, on a machine that has only what the test adds. PATH is `active`, then `tools`. */
export class Machine {
  constructor(files, { dora = "1.0.0" } = {}) {
    this.root = folder({ "graphvet.toml": "", ...files });
    this.tools = folder();
    this.env = { PATH: this.tools, HOME: this.tools };
    if (dora) this.tool("dora", `echo dora-cli ${dora}`);
  }

  script(path, text) {
    write(dirname(path), { [path.slice(dirname(path).length)]: text });
    chmodSync(path, 0o755);
  }

  tool(name, lines) {
    this.script(join(this.tools, name), `#!/bin/sh\n${lines}\n`);
  }

  site(name) {
    return join(this.root, name, "lib", `python${PYTHON_MINOR}`, "site-packages");
  }

  /** What `python3 -m venv --without-pip` makes, without the wait. */
  venv(name, doraVersion = "1.0.0") {
    const prefix = join(this.root, name);
    write(prefix, {
      "pyvenv.cfg": `home = ${dirname(PYTHON)}\ninclude-system-site-packages = false\n`,
      "bin/activate": `export VIRTUAL_ENV='${prefix}' PATH='${prefix}/bin':"$PATH"\n`,
    });
    mkdirSync(this.site(name), { recursive: true });
    for (const link of ["python", "python3"]) symlinkSync(PYTHON, join(prefix, "bin", link));
    return doraVersion ? this.install(name, "dora-rs", doraVersion, { "dora/__init__.py": DORA_API }) : this;
  }

  install(venv, name, version, files, { metadata = "", scripts = {} } = {}) {
    const record = `${name.replaceAll("-", "_")}-${version}.dist-info`;
    const entries = Object.entries(scripts);
    write(this.site(venv), {
      ...files,
      [`${record}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n${metadata}`,
      [`${record}/entry_points.txt`]: `[console_scripts]\n${entries.map((entry) => entry.join(" = ")).join("\n")}\n`,
    });
    for (const [command, module] of entries) {
      // The test's folder has a space in its name, for which pip writes these first lines.
      const start = `#!/bin/sh\n'''exec' "${join(this.root, venv)}/bin/python" "$0" "$@"\n' '''\n`;
      this.script(
        join(this.root, venv, "bin", command),
        `${start}import sys\nfrom ${module.replace(":", " import ")}\nsys.exit(main())\n`,
      );
    }
    return this;
  }

  activate(name) {
    const prefix = join(this.root, name);
    Object.assign(this.env, { VIRTUAL_ENV: prefix, PATH: `${join(prefix, "bin")}:${this.tools}` });
    return this;
  }

  preflight(options = {}, graph = "flow.yml") {
    const unset = ["VIRTUAL_ENV", "CONDA_PREFIX", "CONDA_EXE", "PYTHONPATH", "UV_PROJECT_ENVIRONMENT"];
    for (const name of [...unset, ...Object.keys(this.env)]) vi.stubEnv(name, this.env[name]);
    try {
      return preflightFile(graph, { cwd: this.root, ...options });
    } finally {
      vi.unstubAllEnvs();
    }
  }

  /** Whether a command really succeeds in this machine's shell. */
  runs(command) {
    return spawnSync("/bin/sh", ["-c", command], { cwd: this.root, env: this.env }).status === 0;
  }
}

/** One script in an active `.venv` that has dora-rs. */
export const oneScript = (imports, fields = "", options = undefined) =>
  new Machine({ "flow.yml": flowOf({ pump: `path: pump.py${fields}` }), "pump.py": nodeWith(imports) }, options)
    .venv(".venv")
    .activate(".venv");

export const commandIn = ({ hint }) => /[Rr]un `([^`]+)`/.exec(hint)?.[1];
export const doubtsOf = ({ unchecked = [] }) =>
  unchecked.filter(({ what }) => what === "machine").map(({ node, reason }) => `${node}: ${reason}`);
