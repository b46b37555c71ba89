# `auto` is what `dictemb build` chooses for this dictionary.
name: transformer
pretrained: false
encoder:
  _target_: dictemb.models.transformer.TransformerEncoder
  # A Hugging Face name or a folder. Null picks one by the language of the definitions alone.
  model: auto
  device: cpu
  direct: auto
  spectral: auto
  whitening: auto
  vocabulary: 100000
  examples: 0.2
  shared: 1.0
  back_links: 1.0
  mix: auto
heads:
  contrast: {_target_: dictemb.models.graph.ContrastHead, weight: 1, temperature: 0.25}
