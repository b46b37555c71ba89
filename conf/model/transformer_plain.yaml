name: transformer_plain
pretrained: false
encoder:
  _target_: dictemb.models.transformer.PlainTransformerEncoder
  model: auto
  device: cpu
