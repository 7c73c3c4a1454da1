# Plays the person in a dialogue task.
id: scripted-user
kind: node
provides: [dialogue]
requires: []
inputs:
  script: {schema: script, rate_hz: 1}
  turn: {schema: turn, rate_hz: 100, is_clock: true}
outputs:
  human_msg: {schema: utterance, latency_class: soft_rt}
  turn_done: {schema: turn, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: decision
eval: null
origin: hub
source: nodes/scripted_user.py
