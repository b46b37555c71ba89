# @package _global_
recipe:
  name: fast
  batch_size: 256
  min_batches: 50
  lr: 5.0e-3
  decay: true
  patience: 10
  softmax_sample: 512

trainer:
  max_epochs: 10
  precision: auto
  gradient_clip_val: 5

encoder:
  standardise: true
  quick_start: true
  sparse: true
  bucket: true
