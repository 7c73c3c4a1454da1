// The part of bench:code about messages: how many edges are decided, and how many edits to real graphs are reported.
import { readFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { dump } from "js-yaml";
import { internals } from "../tests/support/internals.mjs";
import { languageUsing } from "./code-names.mjs";
import { partsOf, sourceOf } from "./graphs.mjs";

const { inspect, meets, messageOn, needsOf, overlay, Workspace } = internals;

export const MESSAGE_ROWS = {
  keyDecided: "Edges that need a metadata key: decided",
  valueDecided: "Edges that need one of some metadata values: decided",
  typeDecided: "Edges that need a type, an item or a field: decided",
  renamed: "A metadata key that the reader indexes is renamed in the sender: reported",
  timer: "An input is rewired to a timer: reported",
  rewired: "An input is rewired to another output: reported",
  deleted: "An input is deleted from a node whose outputs are read: reported",
};

const read = (path) => readFileSync(path, "utf8");

function tallyDecided(flow, tally) {
  for (const edge of flow?.edges ?? []) {
    const needs = needsOf(edge, flow);
    for (const row of ["keyDecided", "valueDecided", "typeDecided"]) {
      const some = needs.filter(({ kind }) => row === `${kind === "key" || kind === "value" ? kind : "type"}Decided`);
      const verdicts = some.map((need) => meets(messageOn(edge, flow), need));
      const what = `${edge.from?.id}/${edge.outputName} -> ${edge.to.id}/${edge.port}`;
      // A timer's message is always known, which would flatter the share.
      if (some.length > 0 && edge.from) tally(row, verdicts.includes(false) || !verdicts.includes(undefined), what);
    }
  }
}

/** The sender's files with one key renamed, for each key that a text search finds at both ends. */
function* renamedKeys(senderFiles, readerFiles) {
  const indexed = readerFiles.flatMap((path) => [...read(path).matchAll(/metadata(?:"\])?\["(\w+)"\](?! *=[^=])/g)]);
  for (const key of new Set(indexed.map(([, name]) => name))) {
    const written = new RegExp(`"${key}"(?=: |\\] = |\\.(to_string|to_owned|into)\\(\\),)`, "g");
    const texts = senderFiles.map((path) => [path, read(path).replace(written, '"walnut"')]);
    const changed = texts.filter(([path, text]) => text !== read(path) && !readerFiles.includes(path));
    if (changed.length > 0) yield [key, new Map(changed)];
  }
}

/** `tried` holds the edits that were made to the same code in an earlier graph. */
export function tryMessageEdits({ workspace, path, graph, sourcesOf, tried, random }, tallyAt) {
  const tally = (row, isHit, what) => tallyAt(row, isHit, `${relative(process.cwd(), path)} ${what}`);
  const { examined, report } = inspect(workspace, path);
  tallyDecided(examined.flow, tally);
  const parts = graph.nodes.flatMap((node) =>
    partsOf(node).map(([part, address]) => {
      const files = node.git || node.hub ? [] : sourcesOf({ args: node.args, ...part }, dirname(path));
      return { node, part, address, files: files.filter((file) => /\.(py|rs)$/.test(file)) };
    }),
  );
  const inputs = parts.flatMap((to) =>
    Object.entries(to.part.inputs ?? {}).map(([port, input]) => ({ to, port, input })),
  );
  const sources = [...new Set(inputs.map(({ input }) => sourceOf(input)))].filter((each) => !each.startsWith("dora/"));
  const senderOf = (source) => parts.find(({ address }) => source.startsWith(address));
  const isNew = (...key) => !tried.has(key.join()) && tried.add(key.join());
  const countOf = ({ warnings }, codes) => warnings.filter(({ code }) => codes.includes(code)).length;
  const adds = (edited, ...codes) => countOf(edited.report, codes) > countOf(report, codes);
  for (const { to, port, input } of inputs.filter(({ to }) => to.files.length > 0)) {
    const [what, source] = [`${to.node.id}/${port}`, sourceOf(input)];
    const withSource = (other) => {
      const before = to.part.inputs;
      const { [port]: _, ...rest } = before;
      to.part.inputs = other ? { ...rest, [port]: other } : rest;
      const text = dump(graph, { noRefs: true });
      to.part.inputs = before;
      return inspect(workspace, path, text);
    };
    const sender = senderOf(source);
    for (const [key, texts] of renamedKeys(sender?.files ?? [], to.files)) {
      if (!isNew("renamed", key, port, ...sender.files, ...to.files)) continue;
      const edited = inspect(new Workspace(overlay(workspace.host, texts), workspace.options), path);
      tally("renamed", adds(edited, "MESSAGE_MISMATCH"), `${source} -> ${what} ${key}`);
    }
    if (!languageUsing("input", port, to.files) || !isNew("input", port, ...to.files)) continue;
    if (sources.some((each) => senderOf(each) === to))
      tally("deleted", adds(withSource(undefined), "INPUT_UNWIRED", "NODE_STARVED"), what);
    if (!sender) continue;
    tally("timer", adds(withSource("dora/timer/secs/1"), "MESSAGE_MISMATCH"), what);
    const other = random.pick(sources.filter((each) => each !== source && senderOf(each) !== to));
    if (other) tally("rewired", adds(withSource(other), "MESSAGE_MISMATCH"), `${other} -> ${what}`);
  }
}
