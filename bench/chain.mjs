// A project with one long, valid lockstep chain: the simulator, N hops in a row, the guard and the barrier.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TABLETOP = join(import.meta.dirname, "..", "examples", "tabletop");
const clock = (port, source) =>
  `      ${port}:\n        source: ${source}\n        queue_size: 4\n        queue_policy: backpressure\n`;

export function writeChainProject(root) {
  for (const folder of ["registry", "nodes"]) cpSync(join(TABLETOP, folder), join(root, folder), { recursive: true });
  const planner = readFileSync(join(root, "registry/manifests/arm-planner.yaml"), "utf8");
  const hop = planner
    .replace("id: arm-planner", "id: hop")
    .replace("arm_planner.py", "hop.py")
    .replace("target: {schema: target_pose", "command: {schema: joint_targets");
  writeFileSync(join(root, "registry/manifests/hop.yaml"), hop);
  writeFileSync(join(root, "nodes/hop.py"), "");
  mkdirSync(join(root, "graphs"));
}

function participant(id, program, port, source, output) {
  return `  - id: ${id}
    path: ../nodes/${program}.py
    env:
      AISLE_LOCKSTEP: '1'
      AISLE_TURN_NODE: ${id}
      AISLE_TURN_OUTPUTS: ${output},turn_done
    inputs:
${source ? `      ${port}: ${source}/joint_cmd\n` : ""}${clock("turn", "turn-barrier/turn")}    outputs: [${output}, turn_done]
`;
}

export function chain(length) {
  const ids = Array.from({ length }, (_, index) => `hop-a${index}`);
  return `nodes:
  - id: table-sim
    env: {AISLE_LOCKSTEP: '1', AISLE_TURN_OUTPUTS: sim_turn}
    inputs:
      joint_cmd: budget-guard/joint_cmd_safe
${clock("turn_commit", "turn-barrier/turn_commit")}    outputs: [sim_turn]
${ids.map((id, index) => participant(id, "hop", "command", ids[index - 1], "joint_cmd")).join("")}${participant("budget-guard", "budget_guard", "joint_cmd", ids.at(-1), "joint_cmd_safe")}  - id: turn-barrier
    inputs:
${clock("sim_turn", "table-sim/sim_turn")}${[...ids, "budget-guard"].map((id, index) => clock(`done_${index}`, `${id}/turn_done`)).join("")}    outputs: [turn, turn_commit]
`;
}
