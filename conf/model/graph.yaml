name: graph
pretrained: false
encoder:
  _target_: dictemb.models.graph.GraphEncoder
  width: 300
  vocabulary: 100000
  examples: 0.2
  shared: 1.0
  back_links: 1.0
  mix: 0.75
heads:
  contrast: {_target_: dictemb.models.graph.ContrastHead, weight: 1, temperature: 0.25}
