// What other programs and earlier runs leave us to read: the answers of Python, dora and uv, and the cache.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { internals } from "../../tests/support/internals.mjs";
import { reportHolds } from "./checks.mjs";

const { diskCache, inspectHere, machineProbes, openGraph, withMachine, Workspace } = internals;

const FACTS = {
  version: "3.11.2",
  executable: "/project/bin/python3",
  prefix: "/project",
  searchPath: ["/project/site"],
  isExternallyManaged: false,
  hasPip: true,
  hasEnsurepip: true,
};
const MODULES = [
  { is: "found", origin: "/project/site/dora/__init__.py" },
  { is: "missing", name: "yaml" },
];
const SOURCES = [{ is: "invalid", message: "invalid syntax", line: 2, column: 8 }];

/** Each file in `said` is what that program prints. */
const MACHINE = {
  ".git/HEAD": "",
  "flow.yml": "nodes:\n  - {id: lamp, path: lamp.py}\n",
  "lamp.py": "from dora import Node\nimport serial\nNode()\n",
  "pyproject.toml": '[project]\nname = "lamp"\nrequires-python = ">=3.12"\ndependencies = ["dora-rs>=0.3.9"]\n',
  "site/dora/__init__.py": "from .dora import Node\n",
  "site/dora_rs-0.3.12.dist-info/METADATA": "Metadata-Version: 2.1\nName: dora-rs\nVersion: 0.3.12\n",
  ...Object.fromEntries(["python3", "python", "dora", "uv"].map((name) => [`bin/${name}`, ""])),
  "said/python.json": JSON.stringify({ facts: FACTS, modules: MODULES, sources: SOURCES }),
  "said/dora": "dora-cli 0.5.0\n",
  ".venv/pyvenv.cfg": "home = /project/bin\n",
  ".venv/bin/python": "",
  "said/uv": "/project/bin/python3\n",
};

export const ANSWERS = Object.keys(MACHINE)
  .filter((name) => /^said|METADATA/.test(name))
  .map((name) => ({ project: MACHINE, name, text: MACHINE[name], graph: "flow.yml" }));

/** An answer is read only if it is one line, and has one item for each question. */
function fitted(text, questions) {
  try {
    const answer = JSON.parse(text);
    for (const [key, list] of Object.entries(questions))
      answer[key] = list.map((_, index) => answer[key][index % answer[key].length]);
    return JSON.stringify(answer);
  } catch {
    return text;
  }
}

function preflightReport({ graph, project, isThorough }) {
  const said = (path, { input }) =>
    input
      ? fitted(project.textOf("said/python.json"), JSON.parse(input))
      : project.textOf(path.replace(/.*bin/, "said"));
  const host = {
    ...project.workspace().host,
    variable: (name) => (name === "PATH" ? "/project/bin" : undefined),
    isExecutable: (path) => path.includes("/bin/"),
    probes: () => machineProbes("/project", (path, run) => ({ status: 0, output: said(path, run) })),
  };
  const workspace = new Workspace(host, {}, { preflight: { uv: isThorough } });
  return withMachine(inspectHere(openGraph(workspace, graph))).report;
}

export function* preflight(input) {
  yield* reportHolds(preflightReport(input), input);
}

const STORED = JSON.stringify({ value: { names: ["speed", "halt"], hasNode: true } });

/** Saves `STORED` in a new cache, and gives `work` the path of its file. */
function withEntry(work) {
  const [folder, before] = [mkdtempSync(join(tmpdir(), "graphvet-fuzz-")), process.env.GRAPHVET_CACHE_DIR];
  process.env.GRAPHVET_CACHE_DIR = folder;
  try {
    diskCache.save("key", STORED);
    return work(join(folder, readdirSync(folder, { recursive: true }).at(-1)));
  } finally {
    process.env.GRAPHVET_CACHE_DIR = before ?? "";
    rmSync(folder, { recursive: true });
  }
}

export const CACHE_ENTRY = { project: {}, name: "entry", text: withEntry((path) => readFileSync(path, "utf8")) };

export function* cacheReader({ name, project }) {
  const text = project.textOf(name);
  const loaded = withEntry((path) => {
    writeFileSync(path, text);
    return diskCache.load("key");
  });
  if (loaded !== (text === CACHE_ENTRY.text ? STORED : undefined)) yield "the cache misreads an entry";
}
