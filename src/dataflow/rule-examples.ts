// Valid graphs that several rules break for their examples.
import { examplePair } from "../findings/rule";

/** A valid graph of a fixture project, and the same with `right` changed to `wrong`. */
export function examplesIn(project: string, good: string, right: string, wrong: string) {
  return { ...examplePair(good, right, wrong), setup: { project } };
}

/** This, its variants and the last three graphs are named after their projects. The others are for examples/tabletop. */
export const PLAIN = `nodes:
  - id: camera
    path: nodes/camera.py
    inputs:
      tick: dora/timer/millis/50
    outputs: [image]
  - id: viewer
    path: nodes/viewer.py
    inputs:
      image: camera/image
`;

export const QUEUED = PLAIN.replace("camera/image", "{source: camera/image, queue_size: 1}");

/** In place of the viewer's `path`. */
export const BUILT = "build: cargo build --manifest-path meter/Cargo.toml\n    path: meter/target/debug/meter";

export const CAMERA = `nodes:
  - id: camera
    path: ../nodes/camera.py
    inputs:
      tick: dora/timer/millis/40
    outputs: [rgb_overhead, depth_overhead]
  - id: recorder
    inputs:
      rgb_overhead: camera/rgb_overhead
`;

export const GUARDED = `nodes:
  - id: arm-planner
    outputs: [joint_cmd]
  - id: budget-guard
    inputs:
      joint_cmd: arm-planner/joint_cmd
    outputs: [joint_cmd_safe]
  - id: arm-driver
    inputs:
      joint_cmd: budget-guard/joint_cmd_safe
`;

export const clock = (source: string): string => `{source: ${source}, queue_size: 4, queue_policy: backpressure}`;

/** A simulator and its barrier, with room for more of each. */
export function simulation({ env = "", inputs = "", outputs = "", done = [] as string[] }): string {
  const listed = `${outputs}sim_turn`;
  return `nodes:
  - id: table-sim
    env: {AISLE_LOCKSTEP: '1', AISLE_TURN_OUTPUTS: '${listed.replaceAll(" ", "")}'${env}}
    inputs:${inputs}
      turn_commit: ${clock("turn-barrier/turn_commit")}
    outputs: [${listed}]
  - id: turn-barrier
    inputs:
      sim_turn: ${clock("table-sim/sim_turn")}${done.map((id, index) => `\n      done_${index}: ${clock(`${id}/turn_done`)}`).join("")}
    outputs: [turn, turn_commit]
`;
}

export function participant(id: string, inputs: string[], output: string): string {
  return `  - id: ${id}
    env: {AISLE_LOCKSTEP: '1', AISLE_TURN_NODE: ${id}, AISLE_TURN_OUTPUTS: '${output},turn_done'}
    inputs:${inputs.map((input) => `\n      ${input}`).join("")}
      turn: ${clock("turn-barrier/turn")}
    outputs: [${output}, turn_done]
`;
}

export const LOCKSTEP =
  simulation({ inputs: "\n      joint_cmd: budget-guard/joint_cmd_safe", done: ["budget-guard"] }) +
  participant("budget-guard", [], "joint_cmd_safe");

export const PLANNED = LOCKSTEP.replace(
  "  - id: turn-barrier\n",
  "  - id: turn-barrier\n    env: {AISLE_TURN_PLAN: turn_plans/guard_only.json}\n",
);

export const IRRIGATION = `nodes:
  - id: probe
    path: nodes/probe.py
    env: {PROBE_DEVICE: /dev/ttyUSB0}
    inputs: {tick: dora/timer/secs/1}
    outputs: [moisture]
  - id: pump
    path: nodes/pump.py
    env: {DRY_BELOW: 0.2}
    inputs:
      moisture: probe/moisture
`;

export const CONVEYOR = `nodes:
  - id: scale
    path: nodes/scale.py
    inputs: {tick: dora/timer/millis/100}
    outputs: [weight, status]
  - id: sorter
    path: nodes/sorter.py
    inputs:
      weight: scale/weight
      poll: dora/timer/secs/1
    outputs: [rejected]
  - id: display
    path: dynamic
    inputs:
      rejected: sorter/rejected
`;

export const ORCHARD = `nodes:
  - id: scale
    path: nodes/scale.py
    args: --unit grams
    env: {TARE: 12}
    inputs: {tick: dora/timer/secs/1}
    outputs: [weight]
  - id: sorter
    build: pip install -e .
    path: sort-apples
    inputs:
      weight: scale/weight
`;
