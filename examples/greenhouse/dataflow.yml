# Waters a greenhouse when its soil is dry, and vents it when the air is hot.
nodes:
  - id: sensors
    path: nodes/sensors.py
    inputs:
      tick: dora/timer/secs/1
    outputs: [temperature, moisture]
    env:
      SENSOR_NOISE: 0.2

  - id: climate
    build: pip install -e packages/climate
    path: greenhouse-climate
    inputs:
      temperature: sensors/temperature
      moisture: sensors/moisture
    outputs: [water, vent_open]
    env:
      CROP_FILE: settings/tomato.json

  - id: valve
    build: cargo build --release --manifest-path valve/Cargo.toml
    path: valve/target/release/valve
    inputs:
      water: climate/water
    outputs: [litres]

  - id: logbook
    path: nodes/logbook.py
    inputs:
      litres: valve/litres
      vent_open: climate/vent_open
