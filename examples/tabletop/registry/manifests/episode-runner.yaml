# Starts an episode, and the next one when a verdict comes.
id: episode-runner
kind: node
provides: [episodes]
requires: []
inputs:
  verdict: {schema: verdict, rate_hz: 1, turn_edge: episodic}
  reset_refused: {schema: text, rate_hz: 1, turn_edge: episodic}
  request: {schema: pick_request, rate_hz: 1}
  turn: {schema: turn, rate_hz: 100, is_clock: true}
outputs:
  reset: {schema: reset_request, latency_class: soft_rt}
  episode_goal: {schema: goal, latency_class: soft_rt}
  script: {schema: script, latency_class: soft_rt}
  turn_done: {schema: turn, latency_class: soft_rt}
embodiment: {arm: [franka, so101], gripper: any}
safety_class: decision
eval: null
origin: hub
source: nodes/episode_runner.py
