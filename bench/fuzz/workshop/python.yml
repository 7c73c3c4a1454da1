nodes:
  - id: saw
    build: pip install -e saw -r requirements.txt
    path: saw-control
    inputs: { tick: dora/timer/millis/50, halt: saw/speed }
    outputs: [speed, blade_wear]
    env: { SAW_SPED: 3 }
  - id: lamp
    operator: { build: pip install ./lamp, python: lamp/lamp.py, inputs: { sped: saw/speed }, outputs: [glow] }
