// npm run bench:start -- PROJECT... [--misses]
// Gives each Python node of a project one fault at a time, and counts how many the start rules report.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { dump, load } from "js-yaml";
import { internals } from "../tests/support/internals.mjs";
import { PYTHON } from "../tests/support/python.mjs";
import { filesUnder } from "./code-names.mjs";

const CODES = {
  syntax: "SYNTAX_INVALID",
  entry: "ENTRY_MISSING",
  import: "IMPORT_INVALID",
  args: "ARGS_INVALID",
  env: "ENV_INVALID",
  api: "API_MISUSED",
};

const { values: flags, positionals: projects } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: "boolean" }, only: { type: "string" } },
});
if (projects.length === 0) throw new Error("usage: npm run bench:start -- PROJECT... [--misses] [--only KIND]");
const { inspect, nodeHost, overlay, pythonNodesOf, snapshot, Workspace } = internals;

/** Each Python program once, with the first node that runs it. */
function programsIn(project, workspace) {
  const programs = new Map();
  for (const graph of filesUnder(project).filter((path) => /\.ya?ml$/.test(path))) {
    if (!/^nodes:/m.test(readFileSync(graph, "utf8"))) continue;
    const { flow } = inspect(workspace, graph).examined;
    for (const { program, launch, entryPoint } of flow ? pythonNodesOf(flow) : []) {
      const file = launch.start?.files[0];
      if (!file || programs.has(file)) continue;
      const node = load(readFileSync(graph, "utf8"), { json: true }).nodes.find(({ id }) => id === program.node.id);
      const roots = [...launch.searchPath, ...launch.start.importFolders];
      if (node) programs.set(file, { ...launch, ...entryPoint, graph, node, file, roots });
    }
  }
  return [...programs.values()];
}

/** What the rule says of a graph that holds only this node. */
function findingsFor({ graph, node }, { kind, file, text, args, env }, host) {
  // The older form `custom` holds the arguments, and variables that win over the node's.
  const [own, key] = node.custom ? [node.custom, "envs"] : [node, "env"];
  const edited = { ...own, [key]: { ...own[key], ...env }, ...(args && { args: `${own.args ?? ""} ${args}` }) };
  const changed = node.custom ? { ...node, custom: edited } : edited;
  const files = file ? overlay(host, new Map([[file, text]])) : host;
  const { report } = inspect(new Workspace(files, { noRegistry: true }), graph, dump({ nodes: [changed] }));
  return report.warnings.filter(({ code }) => code === CODES[kind]).map(({ detail }) => detail);
}

const totals = new Map(Object.keys(CODES).map((kind) => [kind, { seeded: 0, reported: 0 }]));
let programCount = 0;
for (const project of projects.map((path) => resolve(path))) {
  const host = snapshot(nodeHost(project));
  const programs = programsIn(project, new Workspace(host, { noRegistry: true }));
  const input = JSON.stringify(programs);
  const script = join(import.meta.dirname, "start-faults.py");
  const faults = JSON.parse(execFileSync(PYTHON, ["-W", "ignore", script], { input, maxBuffer: 2 ** 30 }));
  programCount += programs.length;
  for (const [index, program] of programs.entries()) {
    const known = new Map();
    for (const fault of faults[index].filter(({ kind }) => kind === (flags.only ?? kind))) {
      const before = known.get(fault.kind) ?? findingsFor(program, { kind: fault.kind }, host);
      known.set(fault.kind, before);
      const isReported = findingsFor(program, fault, host).some((detail) => !before.includes(detail));
      const total = totals.get(fault.kind);
      total.seeded++;
      if (isReported) total.reported++;
      const place = `${relative(project, fault.file ?? program.file)}:${fault.line ?? 1}`;
      if (flags.misses && !isReported) console.log(`${fault.kind}: ${fault.what} at ${place}`);
    }
  }
}

console.log(`${programCount} programs\n\n| Rule | Seeded | Reported |\n| --- | --- | --- |`);
for (const [kind, { seeded, reported }] of totals) {
  if (seeded > 0)
    console.log(`| ${CODES[kind]} | ${seeded} | ${reported} (${((100 * reported) / seeded).toFixed(1)}%) |`);
}
