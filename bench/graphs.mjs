// Real dataflows as plain objects, for the benchmarks that edit them.
import { readFileSync } from "node:fs";
import { load } from "js-yaml";

export function graphIn(path) {
  try {
    const graph = load(readFileSync(path, "utf8"), { json: true });
    return Array.isArray(graph?.nodes) && graph.nodes.every((node) => node?.id) ? graph : undefined;
  } catch {
    return undefined;
  }
}

/** What holds ports in a node, with the start of its outputs' addresses. */
export function partsOf(node) {
  const operators = Array.isArray(node.operators) ? node.operators : undefined;
  return (
    operators?.map((part) => [part, `${node.id}/${part.id}/`]) ?? [
      [node.operator ?? node.custom ?? node, `${node.id}/`],
    ]
  );
}

export const sourceOf = (input) => String(input?.source ?? input);
