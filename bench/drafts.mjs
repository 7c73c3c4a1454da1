// What a model's first draft gets wrong. Each takes a valid graph's text, or gives nothing where it cannot.
import { dump, load } from "js-yaml";

const write = (graph) => dump(graph, { lineWidth: -1 });

/** An id and a path of the model's own, for a node whose ports are in one manifest alone. No fix makes a verifier. */
function inventNode(text, random, { manifests }) {
  const graph = load(text, { json: true });
  const fits = ({ inputs = {}, outputs = [] }, manifest) =>
    Object.keys(inputs).every((port) => manifest.inputs[port] ?? manifest.inputs[port.replace(/_\d+$/, "")]) &&
    outputs.every((port) => manifest.outputs[port]);
  const isKnownByPorts = (node) => manifests.filter((manifest) => fits(node, manifest)).length === 1;
  const node = random.pick(
    graph.nodes.filter((each) => each.path && !each.id?.startsWith("verifier-") && isKnownByPorts(each)),
  );
  if (!node) return undefined;
  const id = `${random.pick(["my", "main", "basic"])}-${random.pick(["worker", "stage", "unit"])}${random.below(90)}`;
  const renamed = (source) => (source.startsWith(`${node.id}/`) ? id + source.slice(node.id.length) : source);
  for (const { inputs = {} } of graph.nodes) {
    for (const [port, input] of Object.entries(inputs)) {
      inputs[port] = input.source ? { ...input, source: renamed(input.source) } : renamed(input);
    }
  }
  if (node.env?.AISLE_TURN_NODE) node.env.AISLE_TURN_NODE = id;
  Object.assign(node, { id, path: `../nodes/${id.replace("-", "_")}.py` });
  return write(graph);
}

function dropClock(text) {
  const graph = load(text, { json: true });
  const nodes = graph.nodes.filter(({ outputs }) => !outputs?.includes("turn_commit"));
  if (nodes.length === graph.nodes.length || graph.nodes.some(({ path }) => !path)) return undefined;
  for (const node of nodes) {
    const without = (field, pattern) => {
      const kept = Object.entries(node[field] ?? {}).filter(([key]) => !pattern.test(key));
      if (kept.length > 0) node[field] = Object.fromEntries(kept);
      else delete node[field];
    };
    without("inputs", /^turn(_commit)?$/);
    without("env", /^AISLE_(LOCKSTEP|TURN_)/);
    node.outputs &&= node.outputs.filter((name) => name !== "turn_done" && name !== "sim_turn");
  }
  return write({ ...graph, nodes });
}

export const DRAFT_MISTAKES = { "invented id and path": inventNode, "no clock": dropClock };

/** The other mistakes work on lines, and expect lists to be indented. */
export function inUsualLayout(text) {
  return /^- id:/m.test(text) ? write(load(text, { json: true })) : text;
}
