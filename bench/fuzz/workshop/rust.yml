nodes:
  - id: drill
    build: cargo build --release -p drill
    path: target/release/drill
    inputs: { tik: dora/timer/secs/1 }
    outputs: [depth, heat]
