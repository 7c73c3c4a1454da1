import { asCertain, certain, examplePair, type Remedy } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { isGated, isPrinted, mustBeGated, ungatedRoute } from "../../gating";
import { type Edge, edgeName, type Flow, isUnresolved, sourceText } from "../../model";
import { isPort, withoutIndex } from "../../policy";
import { readersOf } from "../../remedies/sources";
import { addInputs, rewire, spellSource } from "../../remedies/wiring";
import { type DataflowRule, onEdge } from "../../rule";
import { GUARDED } from "../../rule-examples";

function throughGuard(edge: Edge, flow: Flow): Remedy[] {
  const guard = flow.byId.get(flow.policy.guard);
  const command = withoutIndex(edge.port);
  const safe = command + flow.policy.safe_suffix;
  if (!guard?.manifest?.outputs.has(safe)) return [];
  // A second edge from the guard would send each command twice.
  if (readersOf(guard, safe, flow).some((other) => other !== edge && other.to === edge.to)) return [];
  const rewiring = rewire(edge, guard, safe, flow);
  const { from, output } = edge;
  if (!from || !output) return [from === guard ? asCertain(rewiring) : rewiring];
  if (readersOf(from, output.address, flow).some(({ to }) => to === guard)) return [asCertain(rewiring)];
  // The guard has this command from elsewhere, so to rewire the sink would drop this source.
  if (guard.inputs.some(({ port }) => isPort(port, command))) return [rewiring];
  const title = `send ${quoted(sourceText(edge))} to ${quoted(guard.id)}, and ${rewiring.title}`;
  const toGuard = addInputs(guard, [[command, spellSource(from, output.address, guard.scope)]]);
  return [certain(title, [...rewiring.edits, ...toGuard])];
}

export const motionUngated: DataflowRule = {
  code: "MOTION_UNGATED",
  severity: "error",
  needs: "manifests",
  summary: "A motion command can reach the robot without passing the guard",
  why: "The guard enforces the limits on speed, force and workspace. One path around it makes them all optional.",
  remedy: "Send the command into `budget-guard`, and feed the sink from the guard's `_safe` output.",
  examples: examplePair(GUARDED, "budget-guard/joint_cmd_safe", "arm-planner/joint_cmd"),
  *check(flow) {
    const { guard, safe_suffix } = flow.policy;
    const guardNode = flow.byId.get(guard);
    for (const edge of flow.edges) {
      if (!mustBeGated(edge.to, edge.port, flow) || isGated(edge, flow)) continue;
      const route = ungatedRoute(edge, flow);
      const [first = edge] = route;
      if (first.from?.isGuard && first.output && isPrinted(first.output)) {
        yield {
          ...onEdge(edge),
          detail: `${quoted(sourceText(first))} also carries what the guard prints, which reaches ${quoted(edge.to.id)} as a command that nothing checked`,
          hint: `Give \`send_stdout_as\` and \`send_logs_as\` of ${quoted(guard)} no output that carries commands.`,
          details: { path: route.map(edgeName) },
        };
        continue;
      }
      const origin = first.output ? first.from?.id : sourceText(first);
      const way = [origin, ...route.map(({ to }) => to.id)].join(" -> ");
      const safe = withoutIndex(edge.port) + safe_suffix;
      const lack =
        guardNode?.manifest?.outputs.has(safe) === false
          ? `The guard's manifest has no ${quoted(safe)}: use a guard that handles this command. `
          : "";
      yield {
        ...onEdge(edge),
        detail: `${quoted(edge.port)} reaches ${quoted(edge.to.id)} without passing ${quoted(guard)}: ${way}${isUnresolved(first) ? ", from a source that does not resolve" : ""}`,
        hint: `${lack}${guardNode?.isGuard ? "Send" : `Add the vetted node ${quoted(guard)}, under exactly that id; send`} the command into the guard, and let ${quoted(edge.to.id)} read it only from ${lack ? "the guard" : quoted(`${guard}/${safe}`)}.`,
        related: route
          .slice(-4, -1)
          .map(({ input }) => ({ message: "the path comes through here", at: input.source ?? input.key })),
        details: { path: route.map(edgeName) },
        remedies: () => throughGuard(edge, flow),
      };
    }
  },
};
