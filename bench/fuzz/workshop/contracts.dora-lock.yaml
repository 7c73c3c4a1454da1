git_sources:
  panel:
    hub: { name: workshop/panel, version: 1.1.0 }
