# Turns a goal, or what a person says, into a request to pick something.
id: task-manager
kind: node
provides: [task]
requires: []
inputs:
  episode_goal: {schema: goal, rate_hz: 1}
  human_msg: {schema: utterance, rate_hz: 1}
  turn: {schema: turn, rate_hz: 100, is_clock: true}
outputs:
  request: {schema: pick_request, latency_class: soft_rt}
  turn_done: {schema: turn, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: decision
eval: null
origin: hub
source: nodes/task_manager.py
