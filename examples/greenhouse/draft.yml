# The same dataflow with seven mistakes. None of them shows in the YAML alone.
nodes:
  - id: sensors
    path: nodes/sensors.py
    inputs:
      tick: dora/timer/secs/1
    outputs: [temperature, moisture]
    env:
      SENSOR_NOSIE: 0.2

  - id: climate
    build: pip install -e climate
    path: greenhouse-climate
    inputs:
      temprature: sensors/temperature
      moisture: sensors/moisture
    outputs: [water, vent_open]
    env:
      CROP_FILE: greenhouse/settings/tomato.json

  - id: valve
    build: cargo build --release --manifest-path valve/Cargo.toml
    path: valve/target/debug/valve
    inputs:
      water: climate/vent_open
    outputs: [liters]

  - id: logbook
    path: nodes/logbook.py
    inputs:
      litres: valve/liters
      vent_open: climate/vent_open
