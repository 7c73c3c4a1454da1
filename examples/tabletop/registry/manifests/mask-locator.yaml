# Estimates poses from segmentation and depth (L1).
id: mask-locator
kind: node
provides: [object_pose]
requires: []
inputs:
  seg_overhead: {schema: label_image, rate_hz: 25}
  depth_overhead: {schema: depth_image, rate_hz: 25}
  request: {schema: pick_request, rate_hz: 1}
  turn: {schema: turn, rate_hz: 100, is_clock: true}
outputs:
  target: {schema: target_pose, latency_class: soft_rt}
  poses: {schema: object_poses, latency_class: soft_rt}
  turn_done: {schema: turn, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: perception
eval: null
origin: hub
source: nodes/mask_locator.py
