nodes:
  # graphvet: ignore PATH_MISSING
  - { id: press, path: build/press, outputs: [force] }
  - id: log
    path: absent.py # graphvet: ignore PATH_MISSING, ENV_UNSET (make builds it)
    description: |
      # graphvet: ignore QUEUE_ZERO
    inputs:
      # graphvet: ignore QUEUE_ZERO
      force: { source: press/force, queue_size: 0 }
