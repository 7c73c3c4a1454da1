# Plans the reach and the grasp.
id: arm-planner
kind: node
provides: [arm_motion]
requires: []
inputs:
  target: {schema: target_pose, rate_hz: 25}
  joint_state: {schema: joint_angles, rate_hz: 100}
  turn: {schema: turn, rate_hz: 100, is_clock: true}
outputs:
  joint_cmd: {schema: joint_targets, latency_class: soft_rt}
  gripper_cmd: {schema: grip_width, latency_class: soft_rt}
  turn_done: {schema: turn, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: motion
eval: {suite: example only, pass_rate: 1.0, last_run: never}
origin: hub
source: nodes/arm_planner.py
