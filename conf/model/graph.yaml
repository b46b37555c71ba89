# The `build` numbers are those of `dictemb build`, from dictemb/building/defaults.py.
name: graph
pretrained: false
encoder:
  _target_: dictemb.models.graph.GraphEncoder
  width: ${build:width}
  vocabulary: 100000
  examples: ${build:examples}
  shared: ${build:shared}
  back_links: ${build:back_links}
  mix: ${build:mix}
heads:
  contrast: {_target_: dictemb.models.graph.ContrastHead, weight: 1, temperature: 0.25}
