// What a graph is wired as, read with stock parsers, in a form that ignores layout and order.
import { normalize } from "node:path";
import { load } from "js-yaml";

const sorted = (object) => Object.entries(object ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));

/** The barrier's `done` ports are interchangeable, and a draft says nothing of its time limits. */
const portName = (port) => port.replace(/^done_\d+$/, "done");
const isWiring = ([key]) => !key.includes("WATCHDOG");

export function dataflowWiring(text) {
  const nodes = load(text, { json: true }).nodes.map(({ id, path, inputs, outputs = [], env = {} }) => [
    id,
    {
      path: path && normalize(path),
      inputs: sorted(inputs)
        .map(([port, input]) => [portName(port), input.source ?? input, input.queue_size, input.queue_policy].join())
        .sort(),
      outputs: outputs.toSorted(),
      env: sorted(env)
        .filter(isWiring)
        .map(([key, value]) => [key, key.endsWith("OUTPUTS") ? value.split(",").sort() : String(value)]),
    },
  ]);
  return JSON.stringify(sorted(Object.fromEntries(nodes)));
}

/** A label is a name of the author's choosing, so nodes are told apart by their position. */
export function campaignWiring(text) {
  const { nodes, barrier, ...rest } = JSON.parse(text);
  const indexOf = (label) => nodes.findIndex((node) => node.label === label);
  const wired = nodes.map(({ role, depends_on = [] }) => [role, depends_on.map(indexOf)]);
  return JSON.stringify([wired, indexOf(barrier.group_label), sorted(rest)]);
}
