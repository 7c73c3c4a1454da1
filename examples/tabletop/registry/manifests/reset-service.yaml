# Passes a reset on to the simulator, or refuses it.
id: reset-service
kind: node
provides: [reset]
requires: []
inputs:
  reset: {schema: reset_request, rate_hz: 1}
  turn: {schema: turn, rate_hz: 100, is_clock: true}
outputs:
  sim_reset: {schema: reset_request, latency_class: soft_rt}
  reset_refused: {schema: text, latency_class: soft_rt}
  turn_done: {schema: turn, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: decision
eval: null
origin: hub
source: nodes/reset/service.py
