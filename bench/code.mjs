// npm run bench:code -- PROJECT... [--misses]
// Takes each name on which a graph and its code agree, changes it in the YAML alone, and counts what is reported.
// code-messages.mjs does the same for metadata keys and edges.
import { dirname, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { dump } from "js-yaml";
import { internals } from "../tests/support/internals.mjs";
import { MESSAGE_ROWS, tryMessageEdits } from "./code-messages.mjs";
import { filesUnder, languageUsing, sourceFinder } from "./code-names.mjs";
import { graphIn, partsOf, sourceOf } from "./graphs.mjs";
import { misspell, seeded } from "./random.mjs";

const CODES = { input: "INPUT_UNHANDLED", output: "OUTPUT_NEVER_SENT", env: "ENV_UNREAD" };
const RULES = [...Object.values(CODES), "NODE_STARVED", "ENV_REQUIRED", "MESSAGE_MISMATCH", "INPUT_UNWIRED"];
const UNRELATED = ["walnut", "harbour", "quilt", "pelican"];

const { values: flags, positionals: projects } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: "boolean" } },
});
if (projects.length === 0) throw new Error("usage: npm run bench:code -- PROJECT... [--misses]");
const random = seeded(12);
const randomSources = seeded(25);

const inputsOf = (graph) => graph.nodes.flatMap(partsOf).map(([part]) => part.inputs ?? {});
const listOf = (value) => (Array.isArray(value) ? value : []);

/** Each input, each output that is read, and each env key. */
function* namesIn(graph) {
  const read = new Set(inputsOf(graph).flatMap((inputs) => Object.values(inputs).map(sourceOf)));
  for (const node of graph.nodes) {
    for (const [part, address] of partsOf(node)) {
      for (const [name, input] of Object.entries(part.inputs ?? {}))
        yield { kind: "input", node, part, name, onlyWakes: sourceOf(input).startsWith("dora/") };
      for (const name of listOf(part.outputs)) if (read.has(address + name)) yield { kind: "output", node, part, name };
      for (const name of Object.keys(node.env ?? {})) yield { kind: "env", node, part, name };
    }
  }
}

/** The node with one name changed. Nodes with no code stand in for its neighbours, which keeps each check short. */
function graphWith(graph, { kind, node, name }, other) {
  const changed = structuredClone(node);
  const spell = (side, each) => (side === kind && each === name ? other : each);
  const read = [];
  changed.env &&= Object.fromEntries(Object.entries(node.env).map(([key, value]) => [spell("env", key), value]));
  for (const [part, address] of partsOf(changed)) {
    const wire = ([port, input]) => [
      spell("input", port),
      sourceOf(input).startsWith("dora/") ? input : "bench-feed/data",
    ];
    part.inputs = Object.fromEntries(Object.entries(part.inputs ?? {}).map(wire));
    part.outputs = listOf(part.outputs).map((each) => spell("output", each));
    if (kind === "output" && part.outputs.includes(other)) read.push(address + other);
  }
  const feed = { id: "bench-feed", path: "dynamic", outputs: ["data"] };
  const reader = {
    id: "bench-reader",
    path: "dynamic",
    inputs: Object.fromEntries(read.map((source, index) => [`in${index}`, source])),
  };
  return dump({ ...graph, nodes: [changed, feed, reader] }, { noRefs: true });
}

function typoOf(name) {
  for (;;) {
    const typo = name === name.toUpperCase() ? misspell(name, random).toUpperCase() : misspell(name, random);
    // Code that tests for a part of the id would still handle a typo that holds the whole name.
    if (!typo.includes(name) && typo !== "") return typo;
  }
}

function blames({ errors, warnings }, { kind, node }, name) {
  const isOnNode = (finding) => finding.node === node.id || finding.edge?.includes(`-> ${node.id}/`);
  // A name that the code and a contract both lack is reported once, under either code.
  const isCode = ({ code }) => code === CODES[kind] || code === "NODE_CONTRACT";
  const isOnName = ({ detail }) => !detail.includes("unwired") && detail.split(/;|, but/)[0].includes(`\`${name}\``);
  return [...errors, ...warnings].some((finding) => isCode(finding) && isOnNode(finding) && isOnName(finding));
}

const counts = new Map();
const add = (key, amount = 1) => counts.set(key, (counts.get(key) ?? 0) + amount);
const of = (key) => counts.get(key) ?? 0;
const reasons = new Map();

function tally(row, language, isHit, what) {
  for (const group of [language, "All"]) {
    add(`${row} ${group} tried`);
    add(`${row} ${group}`, isHit ? 1 : 0);
  }
  if (flags.misses && isHit === (row === "blamed")) console.log(`${row}: ${what}`);
}

function tallyReport(report, graph) {
  add("graphs");
  add("nodes", graph.nodes.length);
  add("unchecked", new Set(report.unchecked?.map(({ node }) => node)).size);
  for (const { code } of report.warnings) add(code);
  for (const { reason } of report.unchecked ?? []) {
    const general = reason.replace(/`[^`]*`/g, "X").replace(/ \(\S+:\d+\)$/, "");
    reasons.set(general, (reasons.get(general) ?? 0) + 1);
  }
}

for (const project of projects.map((path) => resolve(path))) {
  const files = filesUnder(project);
  const sourcesOf = sourceFinder(files);
  const { inspect, nodeHost, snapshot, Workspace } = internals;
  // The project does not change meanwhile, so each file is read once.
  const workspace = new Workspace(snapshot(nodeHost(project)), { noRegistry: true });
  const [tried, triedEdits] = [new Set(), new Set()];
  for (const path of files.filter((each) => /\.ya?ml$/.test(each))) {
    const graph = graphIn(path);
    if (!graph) continue;
    const report = inspect(workspace, path).report;
    tallyReport(report, graph);
    tryMessageEdits(
      { workspace, path, graph, sourcesOf, tried: triedEdits, random: randomSources },
      (row, isHit, what) => tally(row, "Messages", isHit, what),
    );
    for (const use of namesIn(graph)) {
      const { kind, name, node, part } = use;
      const sources = node.git || node.hub ? [] : sourcesOf({ args: node.args, ...part }, dirname(path));
      const key = [kind, name, ...sources].join();
      const language = !tried.has(key) && languageUsing(kind, name, sources);
      if (!language) continue;
      tried.add(key);
      const what = `${relative(process.cwd(), path)} ${node.id} ${kind} ${name}`;
      tally("blamed", language, blames(report, use, name), what);
      const changes = {
        typo: typoOf(name),
        ...(kind !== "env" && !use.onlyWakes && { unrelated: random.pick(UNRELATED) }),
      };
      for (const [row, other] of Object.entries(changes)) {
        const mutated = inspect(workspace, path, graphWith(graph, use, other)).report;
        tally(row, language, blames(mutated, use, other), `${what} -> ${other}`);
      }
    }
  }
}

const share = (part, whole) => (whole === 0 ? "none" : `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`);
console.log("| Language | Typo reported | Unrelated word reported | Used name blamed |\n| --- | --- | --- | --- |");
for (const group of ["Python", "Rust", "C/C++", "All"]) {
  const cells = ["typo", "unrelated", "blamed"].map((row) => share(of(`${row} ${group}`), of(`${row} ${group} tried`)));
  console.log(`| ${[group, ...cells].join(" | ")} |`);
}
console.log("\n| Messages | Share |\n| --- | --- |");
for (const [row, title] of Object.entries(MESSAGE_ROWS))
  console.log(`| ${title} | ${share(of(`${row} All`), of(`${row} All tried`))} |`);
console.log(`\nIn the ${of("graphs")} unchanged graphs: ${RULES.map((code) => `${of(code)} ${code}`).join(", ")}`);
console.log(`Nodes with something unchecked: ${share(of("unchecked"), of("nodes"))}`);
for (const [reason, amount] of [...reasons].sort((a, b) => b[1] - a[1]).slice(0, 10))
  console.log(`  ${amount}  ${reason}`);
