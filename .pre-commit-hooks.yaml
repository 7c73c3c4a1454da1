# A change to a manifest, a module, code or a build file can break a graph that did not change, so the hooks find the
# graphs themselves. They always run, because pre-commit does not count a deleted file as a changed one.
- id: graphvet
  name: graphvet
  description: Check all dora dataflows and bridge campaigns
  language: node
  entry: graphvet validate
  pass_filenames: false
  always_run: true
- id: graphvet-changed
  name: graphvet (changed graphs)
  description: Check the dora dataflows and bridge campaigns that this commit can affect
  language: node
  entry: graphvet validate --changed-since HEAD
  pass_filenames: false
  always_run: true
