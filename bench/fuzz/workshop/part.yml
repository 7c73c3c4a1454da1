module: { name: part, inputs: [image], inputs_optional: [extra], outputs: [small] }
nodes:
  - id: shrink
    operator: { python: absent.py, inputs: { image: _mod/image, extra: _mod/extra }, outputs: [small] }
  - { id: show, path: dynamic, args: "${_param.size}", inputs: { small: shrink/small } }
