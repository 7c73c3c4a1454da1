types:
  Length:
    arrow: Float32
    params: [{ name: unit, default: mm }]
