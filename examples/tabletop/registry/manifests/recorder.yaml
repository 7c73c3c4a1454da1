# Writes what it is given to disk.
id: recorder
kind: node
provides: [recording]
requires: []
inputs:
  rgb_overhead: {schema: rgb_image, rate_hz: 25}
  joint_state: {schema: joint_angles, rate_hz: 100}
  verdict: {schema: verdict, rate_hz: 1}
  snapshot: {schema: world_state, rate_hz: 30}
  logs: {schema: text, rate_hz: 1}
outputs: {}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: perception
eval: null
origin: hub
source: nodes/recorder.py
