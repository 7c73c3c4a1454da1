const ATTESTED = ["rung", "scene", "tier", "bringup", "lockstep", "turn_node", "turn_outputs", "turn_plan"] as const;

/** Its keys are the user's names, so it is read with `lookUp`. */
type Table<Value> = Readonly<Record<string, Value>>;

/** The names and tables that the safety rules use. The keys are those of `[dataflow]` in graphvet.toml. */
export type Policy = Readonly<typeof DEFAULT_POLICY>;

export const DEFAULT_POLICY = {
  guard: "budget-guard",
  verifier_prefix: "verifier-",
  motion_ports: ["joint_cmd", "gripper_cmd", "base_cmd"],
  safe_suffix: "_safe",
  reset_port: "reset",
  oracle_output: "oracle_state",
  bridge_capability: "sim_bridge",
  barrier_capability: "turn_barrier",
  verdict_bearing: ["verifier-realistic"],
  default_rung: "L0",
  default_scene: "pharmacy",
  /** The rung that forbids most is the strictest. */
  rungs: {
    L0: { forbids: [], remedy: "" },
    L1: { forbids: ["poses"], remedy: "Estimate the pose from `seg_overhead` with `depth_overhead`" },
    L2: {
      forbids: ["poses", "seg_overhead"],
      remedy: "Estimate the pose from `rgb_overhead` or `rgb_wrist` for identity, with `depth_overhead` for geometry",
    },
  } as Table<{ readonly forbids: readonly string[]; readonly remedy: string }>,
  /** The rungs that a scene supports. A scene that is not here supports all. */
  scenes: { store: ["L0"] } as Table<readonly string[]>,
  /** An embodiment that is not here is its own arm. */
  arms: { mobile: "franka" } as Table<string>,
  /** Outputs that a node sends on its timer, outside any turn. */
  wall_outputs: ["guard_stats"],
  env: {
    rung: "AISLE_PERCEPTION",
    scene: "AISLE_SCENE",
    tier: "AISLE_TASK_TIER",
    bringup: "AISLE_STEP_WITHOUT_RESET",
    lockstep: "AISLE_LOCKSTEP",
    turn_node: "AISLE_TURN_NODE",
    turn_outputs: "AISLE_TURN_OUTPUTS",
    turn_plan: "AISLE_TURN_PLAN",
    embodiment: "AISLE_EMBODIMENT",
    wall_outputs: "AISLE_TURN_WALL_OUTPUTS",
  },
  turn: { turn: "turn", sim_turn: "sim_turn", done: "done", turn_done: "turn_done", commit: "turn_commit" },
  dialogue: { tier: "T4", goal: "episode_goal", message: "human_msg" },
  refusal: { program: "reset/service.py", output: "reset_refused" },
  mobile: { embodiment: "mobile", command: "base_cmd_safe", pose: "base_pose", tick: "tick", longest_tick_ms: 5000 },
};

/** The env keys whose values a graph must state itself. */
export function attestedKeys({ env }: Policy): string[] {
  return ATTESTED.map((name) => env[name]);
}

/** Looks a user's name up in a table, where `constructor` is a name like any other. */
export function lookUp<T>(table: Table<T>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** `done_3` is the port `done`, used once more. */
export function withoutIndex(port: string): string {
  const cut = port.lastIndexOf("_");
  return cut > 0 && /^\d+$/.test(port.slice(cut + 1)) ? port.slice(0, cut) : port;
}

/** Whether `port` is `name` or an indexed use of it. */
export function isPort(port: string, name: string): boolean {
  return port === name || (port.length > name.length && port[name.length] === "_" && withoutIndex(port) === name);
}

export function isMotionPort(port: string, policy: Policy): boolean {
  return policy.motion_ports.some((name) => isPort(port, name));
}

/** Each motion port, and the guard's output for it. */
export function motionAndSafePorts({ motion_ports, safe_suffix }: Policy): string[] {
  return motion_ports.flatMap((port) => [port, port + safe_suffix]);
}
