env: &shared { LEVEL: 3 }
nodes:
  - { id: camera, custom: { source: gauge/main.py, envs: *shared, outputs: [image] } }
  - { id: part, module: part.yml, params: { size: 4 }, inputs: { image: camera/image } }
  - { id: ros, ros2: { topics: [{ topic: /scan, message_type: a/B, output: scan }] }, outputs: [scan] }
  - id: pair
    operators:
      - { id: a, shared-library: a, inputs: { small: { source: part/small, queue_size: 1 } }, outputs: [out] }
      - { id: b, shared-library: b, inputs: { in: pair/a/out }, input_types: { in: std/core/v1/Bytes } }
