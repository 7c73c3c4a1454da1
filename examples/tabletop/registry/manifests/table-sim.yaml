# Simulates an arm and some objects on a table.
id: table-sim
kind: node
provides: [sim_bridge]
requires: []
inputs:
  joint_cmd: {schema: joint_targets, rate_hz: 100}
  gripper_cmd: {schema: grip_width, rate_hz: 30}
  base_cmd: {schema: base_twist, rate_hz: 50}
  reset: {schema: reset_request, rate_hz: 1}
  turn_commit: {schema: turn, rate_hz: 100, is_clock: true}
outputs:
  joint_state: {schema: joint_angles, latency_class: soft_rt}
  base_pose: {schema: planar_pose, latency_class: soft_rt}
  oracle_state: {schema: world_state, latency_class: soft_rt}
  poses: {schema: object_poses, latency_class: soft_rt}
  seg_overhead: {schema: label_image, latency_class: soft_rt}
  depth_overhead: {schema: depth_image, latency_class: soft_rt}
  rgb_overhead: {schema: rgb_image, latency_class: soft_rt}
  rgb_wrist: {schema: rgb_image, latency_class: soft_rt}
  console: {schema: text, latency_class: soft_rt}
  sim_turn: {schema: turn, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: motion
eval: {suite: example only, pass_rate: 1.0, last_run: never}
origin: hub
source: nodes/table_sim.py
