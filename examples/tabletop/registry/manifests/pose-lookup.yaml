# Picks the requested object out of a list of poses (L0).
id: pose-lookup
kind: node
provides: [object_pose]
requires: []
inputs:
  poses: {schema: object_poses, rate_hz: 30}
  request: {schema: pick_request, rate_hz: 1}
  turn: {schema: turn, rate_hz: 100, is_clock: true}
outputs:
  target: {schema: target_pose, latency_class: soft_rt}
  turn_done: {schema: turn, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: perception
eval: null
origin: hub
source: nodes/pose_lookup.py
