nodes:
  - id: synced
    build: uv sync --project saw --frozen
    path: .venv/bin/saw-control
    inputs: { tick: dora/timer/millis/50 }
    outputs: [speed]
  - { id: wrapped, path: uv, args: run --package saw-control saw-control, inputs: { halt: synced/speed } }
  - { id: task, path: pixi, args: run -m press/pixi.toml press, inputs: { halt: synced/speed } }
