nodes:
  - id: gauge
    path: gauge/main.py
    inputs: { tick: dora/timer/secs/1 }
    outputs: [width]
    env: { UNIT: mm }
  - id: panel
    hub: workshop/panel@^1.1
    inputs: { width: gauge/width }
    input_types: { width: shop/v1/Length }
