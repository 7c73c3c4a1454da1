import { isAbsolute, join } from "node:path";
import { quoted } from "../../../findings/wording";
import { groupBy } from "../../../graph/digraph";
import { isInside } from "../../../source/files";
import { scalarField } from "../../../source/tree";
import { typingOf } from "../../contracts/port-types";
import { isPortName } from "../../dora/ids";
import type { Flow } from "../../model";
import { type DataflowRule, type FlowFault, inNode } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";

/** dora puts an operator's id into each source that reads it, so the id must then be one part of a port name. */
function* unreadableOperators(flow: Flow): Iterable<FlowFault> {
  for (const node of flow.nodes.filter(({ written }) => written.parts.some(({ runs }) => runs !== "path"))) {
    const readers = groupBy(node.readers, ({ output }) => output?.part);
    for (const part of node.written.parts) {
      const id = part.runs === "path" ? undefined : scalarField(part.tree, "id");
      const reader = readers.get(part)?.[0];
      if (!id || !reader || (!id.text.includes("/") && (!flow.dora.has("checksNames") || isPortName(id.text))))
        continue;
      yield {
        ...inNode(node, id),
        detail: `${quoted(reader.to.id)} reads the operator ${quoted(id.text)}, but dora cannot use that id in a source`,
        hint: "Use only ASCII letters, digits, `_`, `-` and `.` in an operator's id.",
        related: [{ message: "read here", at: reader.sourceAt ?? reader.input.key }],
      };
    }
  }
}

export const graphInvalid: DataflowRule = {
  code: "GRAPH_INVALID",
  severity: "error",
  summary: "dora would refuse the file, or the registry cannot be used",
  why:
    "dora stops at the first bad field, id, number or module, and launches nothing. Here a bad field affects only " +
    "itself, so the other rules still run. On `(registry)` the fault is in a manifest, or there is no registry where " +
    "one is needed; the rules that read manifests then wait until it is fixed.",
  remedy:
    "Correct the value that the finding points at. For a form of another version of dora, the hint gives the spelling of yours.",
  examples: examplesIn("plain", PLAIN, "outputs:", "ouputs:"),
  *check(flow) {
    yield* flow.setting.registry?.faults ?? [];
    yield* flow.notes.of("GRAPH_INVALID");
    yield* typingOf(flow).notes.of("GRAPH_INVALID");
    yield* unreadableOperators(flow);
    for (const { node, part } of flow.modules.size > 0 ? flow.programs : []) {
      const at = node.scope.use && part.program;
      if (!at || isAbsolute(at.text) || isInside(flow.folder, join(node.scope.folder, at.text))) continue;
      yield {
        ...inNode(node, at),
        detail: `in a module, the relative path ${quoted(at.text)} may not leave the dataflow's folder`,
        hint: "Move the node out of the module, or write an absolute path.",
      };
    }
  },
};
