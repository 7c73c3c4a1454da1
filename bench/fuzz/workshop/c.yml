nodes:
  - id: lathe
    build: |
      cmake -S lathe -B lathe/build
      cmake --build lathe/build
    path: lathe/build/lathe
    inputs: { tik: dora/timer/secs/1 }
    outputs: [angle, chips]
  - id: vice
    build: cc -O2 vice.c -o build/vice
    path: build/vice
    inputs: { angel: lathe/angle }
    outputs: [grip]
