# Drives a real arm.
id: arm-driver
kind: node
provides: [arm_hardware]
requires: []
inputs:
  joint_cmd: {schema: joint_targets, rate_hz: 100}
  gripper_cmd: {schema: grip_width, rate_hz: 30}
outputs:
  joint_state: {schema: joint_angles, latency_class: soft_rt}
embodiment: {arm: [franka], gripper: any}
safety_class: motion
eval: {suite: example only, pass_rate: 1.0, last_run: never}
origin: hub
source: nodes/arm_driver.py
