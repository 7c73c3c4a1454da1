- id: graphvet
  name: graphvet
  description: Check dora dataflows and bridge campaigns
  language: node
  entry: graphvet validate
  files: \.(ya?ml|json|toml)$
  # A changed manifest or module can break a graph that did not change, so the hook finds the graphs itself.
  pass_filenames: false
