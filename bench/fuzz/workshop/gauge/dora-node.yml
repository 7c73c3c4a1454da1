apiVersion: 1
name: gauge
namespace: workshop
runtime: python
entrypoint: main.py
inputs:
  tick: { required: true }
outputs:
  width: { type: std/core/v1/Float32, description: The width of a board }
env:
  UNIT: { type: string, default: cm }
types:
  workshop/v1/Board: { arrow: Struct, fields: [{ name: width, type: Float32 }] }
