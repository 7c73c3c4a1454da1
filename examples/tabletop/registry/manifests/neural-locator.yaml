# A pip distribution that does not exist, to show INSTALL_MISSING.
id: neural-locator
kind: node
provides: [object_pose]
requires: []
inputs:
  rgb_overhead: {schema: rgb_image, rate_hz: 25}
  depth_overhead: {schema: depth_image, rate_hz: 25}
  request: {schema: pick_request, rate_hz: 1}
  turn: {schema: turn, rate_hz: 100, is_clock: true}
outputs:
  target: {schema: target_pose, latency_class: soft_rt}
  turn_done: {schema: turn, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: perception
eval: null
origin: hub
source: pip:Tabletop_Neural.Locator>=1
