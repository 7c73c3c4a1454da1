# Lets the simulator step when every participant has finished its turn.
id: turn-barrier
kind: node
provides: [turn_barrier]
requires: []
inputs:
  sim_turn: {schema: turn, rate_hz: 100, is_clock: true}
  done: {schema: turn, rate_hz: 100, is_clock: true}
  tick: {schema: tick, rate_hz: 10}
outputs:
  turn: {schema: turn, latency_class: soft_rt}
  turn_commit: {schema: turn, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: decision
eval: null
origin: hub
source: nodes/turn_barrier.py
