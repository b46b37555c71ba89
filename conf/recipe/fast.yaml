# @package _global_
recipe:
  name: fast
  batch_size: 256
  min_batches: 50
  lr: 3.0e-3
  decay: true
  patience: 10

trainer:
  max_epochs: 8
  precision: auto
  gradient_clip_val: 5

encoder:
  centre: true
  sparse: true
  bucket: true
