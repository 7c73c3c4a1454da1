# A real overhead camera.
id: camera
kind: node
provides: [images]
requires: []
inputs:
  tick: {schema: tick, rate_hz: 25}
outputs:
  rgb_overhead: {schema: rgb_image, latency_class: soft_rt}
  depth_overhead: {schema: depth_image, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: perception
eval: null
origin: hub
source: nodes/camera.py
