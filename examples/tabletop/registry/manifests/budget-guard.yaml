# Clamps each motion command to the limits of the robot.
id: budget-guard
kind: node
provides: [motion_guard]
requires: []
inputs:
  joint_cmd: {schema: joint_targets, rate_hz: 100}
  gripper_cmd: {schema: grip_width, rate_hz: 30}
  base_cmd: {schema: base_twist, rate_hz: 50}
  base_pose: {schema: planar_pose, rate_hz: 50}
  tick: {schema: tick, rate_hz: 1}
  turn: {schema: turn, rate_hz: 100, is_clock: true}
outputs:
  joint_cmd_safe: {schema: joint_targets, latency_class: soft_rt}
  gripper_cmd_safe: {schema: grip_width, latency_class: soft_rt}
  base_cmd_safe: {schema: base_twist, latency_class: soft_rt}
  turn_done: {schema: turn, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: motion
eval: {suite: example only, pass_rate: 1.0, last_run: never}
origin: hub
source: nodes/budget_guard.py
