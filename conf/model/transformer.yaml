# `auto` is what `dictemb build` chooses for this dictionary.
name: transformer
pretrained: false
encoder:
  _target_: dictemb.models.transformer.TransformerEncoder
  # A Hugging Face name or a folder. Null picks one by the language of the definitions alone.
  model: auto
  device: cpu
  # True has the encoder read every definition whole, and every word.
  thorough: false
  direct: auto
  spectral: auto
  whitening: auto
  teacher_share: auto
  vocabulary: 100000
  examples: ${build:examples}
  shared: ${build:shared}
  back_links: ${build:back_links}
  mix: auto
heads:
  contrast: {_target_: dictemb.models.graph.ContrastHead, weight: 1, temperature: 0.25}
