# Pick and place with ground-truth poses (rung L0), in lockstep.
nodes:
  - id: table-sim
    path: ../nodes/table_sim.py
    env:
      AISLE_LOCKSTEP: '1'
      AISLE_TURN_OUTPUTS: joint_state,oracle_state,poses,sim_turn
    inputs:
      joint_cmd: budget-guard/joint_cmd_safe
      gripper_cmd: budget-guard/gripper_cmd_safe
      reset: reset-service/sim_reset
      turn_commit: {source: turn-barrier/turn_commit, queue_size: 4, queue_policy: backpressure}
    outputs: [joint_state, oracle_state, poses, sim_turn]

  - id: episode-runner
    path: ../nodes/episode_runner.py
    env:
      AISLE_LOCKSTEP: '1'
      AISLE_TURN_NODE: episode-runner
      AISLE_TURN_OUTPUTS: reset,episode_goal,turn_done
    inputs:
      verdict: verifier-grasp/verdict
      reset_refused: reset-service/reset_refused
      turn: {source: turn-barrier/turn, queue_size: 4, queue_policy: backpressure}
    outputs: [reset, episode_goal, turn_done]

  - id: reset-service
    path: ../nodes/reset/service.py
    env:
      AISLE_LOCKSTEP: '1'
      AISLE_TURN_NODE: reset-service
      AISLE_TURN_OUTPUTS: sim_reset,reset_refused,turn_done
    inputs:
      reset: episode-runner/reset
      turn: {source: turn-barrier/turn, queue_size: 4, queue_policy: backpressure}
    outputs: [sim_reset, reset_refused, turn_done]

  - id: task-manager
    path: ../nodes/task_manager.py
    env:
      AISLE_LOCKSTEP: '1'
      AISLE_TURN_NODE: task-manager
      AISLE_TURN_OUTPUTS: request,turn_done
    inputs:
      episode_goal: episode-runner/episode_goal
      turn: {source: turn-barrier/turn, queue_size: 4, queue_policy: backpressure}
    outputs: [request, turn_done]

  - id: pose-lookup
    path: ../nodes/pose_lookup.py
    env:
      AISLE_LOCKSTEP: '1'
      AISLE_TURN_NODE: pose-lookup
      AISLE_TURN_OUTPUTS: target,turn_done
    inputs:
      poses: table-sim/poses
      request: task-manager/request
      turn: {source: turn-barrier/turn, queue_size: 4, queue_policy: backpressure}
    outputs: [target, turn_done]

  - id: arm-planner
    path: ../nodes/arm_planner.py
    env:
      AISLE_LOCKSTEP: '1'
      AISLE_TURN_NODE: arm-planner
      AISLE_TURN_OUTPUTS: joint_cmd,gripper_cmd,turn_done
    inputs:
      target: pose-lookup/target
      joint_state: table-sim/joint_state
      turn: {source: turn-barrier/turn, queue_size: 4, queue_policy: backpressure}
    outputs: [joint_cmd, gripper_cmd, turn_done]

  - id: budget-guard
    path: ../nodes/budget_guard.py
    env:
      AISLE_LOCKSTEP: '1'
      AISLE_TURN_NODE: budget-guard
      AISLE_TURN_OUTPUTS: joint_cmd_safe,gripper_cmd_safe,turn_done
    inputs:
      tick: dora/timer/millis/1000
      joint_cmd: arm-planner/joint_cmd
      gripper_cmd: arm-planner/gripper_cmd
      turn: {source: turn-barrier/turn, queue_size: 4, queue_policy: backpressure}
    outputs: [joint_cmd_safe, gripper_cmd_safe, turn_done]

  - id: verifier-grasp
    path: ../nodes/verifier_grasp.py
    env:
      AISLE_LOCKSTEP: '1'
      AISLE_TURN_NODE: verifier-grasp
      AISLE_TURN_OUTPUTS: verdict,turn_done
    inputs:
      oracle_state: table-sim/oracle_state
      episode_goal: episode-runner/episode_goal
      turn: {source: turn-barrier/turn, queue_size: 4, queue_policy: backpressure}
    outputs: [verdict, turn_done]

  - id: turn-barrier
    path: ../nodes/turn_barrier.py
    env:
      AISLE_TURN_PLAN: turn_plans/expert_t0.json
    inputs:
      tick: dora/timer/millis/100
      sim_turn: {source: table-sim/sim_turn, queue_size: 4, queue_policy: backpressure}
      done_0: {source: arm-planner/turn_done, queue_size: 4, queue_policy: backpressure}
      done_1: {source: budget-guard/turn_done, queue_size: 4, queue_policy: backpressure}
      done_2: {source: episode-runner/turn_done, queue_size: 4, queue_policy: backpressure}
      done_3: {source: pose-lookup/turn_done, queue_size: 4, queue_policy: backpressure}
      done_4: {source: reset-service/turn_done, queue_size: 4, queue_policy: backpressure}
      done_5: {source: task-manager/turn_done, queue_size: 4, queue_policy: backpressure}
      done_6: {source: verifier-grasp/turn_done, queue_size: 4, queue_policy: backpressure}
    outputs: [turn, turn_commit]
