manifest:
  apiVersion: 1
  name: panel
  namespace: workshop
  runtime: rust
  entrypoint: target/release/panel
  dora: ">=1.0"
  inputs:
    width: { type: std/core/v1/Float64 }
    alarm: { required: false }
source:
  git: https://example.com/panel.git
  rev: 0123456789abcdef0123456789abcdef01234567
yanked: false
