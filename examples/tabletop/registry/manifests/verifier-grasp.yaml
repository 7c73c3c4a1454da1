# Judges from ground truth whether the right object was lifted.
id: verifier-grasp
kind: node
provides: [verdict]
requires: []
inputs:
  oracle_state: {schema: world_state, rate_hz: 30}
  episode_goal: {schema: goal, rate_hz: 1}
  request: {schema: pick_request, rate_hz: 1}
  poses: {schema: object_poses, rate_hz: 30}
  logs: {schema: text, rate_hz: 1}
  turn: {schema: turn, rate_hz: 100, is_clock: true}
outputs:
  verdict: {schema: verdict, latency_class: soft_rt}
  snapshot: {schema: world_state, latency_class: soft_rt}
  turn_done: {schema: turn, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: decision
eval: null
origin: hub
source: nodes/verifier_grasp.py
