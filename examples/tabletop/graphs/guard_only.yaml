# The smallest lockstep graph: a simulator, its barrier and the guard.
nodes:
  - id: table-sim
    env: {AISLE_LOCKSTEP: '1', AISLE_TURN_OUTPUTS: 'sim_turn'}
    inputs:
      joint_cmd: budget-guard/joint_cmd_safe
      turn_commit: {source: turn-barrier/turn_commit, queue_size: 4, queue_policy: backpressure}
    outputs: [sim_turn]
  - id: turn-barrier
    env: {AISLE_TURN_PLAN: turn_plans/guard_only.json}
    inputs:
      sim_turn: {source: table-sim/sim_turn, queue_size: 4, queue_policy: backpressure}
      done_0: {source: budget-guard/turn_done, queue_size: 4, queue_policy: backpressure}
    outputs: [turn, turn_commit]
  - id: budget-guard
    env: {AISLE_LOCKSTEP: '1', AISLE_TURN_NODE: budget-guard, AISLE_TURN_OUTPUTS: 'joint_cmd_safe,turn_done'}
    inputs:
      turn: {source: turn-barrier/turn, queue_size: 4, queue_policy: backpressure}
    outputs: [joint_cmd_safe, turn_done]
