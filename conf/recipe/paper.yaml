# @package _global_
# The settings of Wilson 2020.
recipe:
  name: paper
  batch_size: 32
  min_batches: 1
  lr: 3.0e-4
  decay: false
  patience: 10
  softmax_sample: 0

trainer:
  max_epochs: 150
  precision: 32-true
  gradient_clip_val: 5

encoder:
  standardise: false
  quick_start: false
  sparse: false
  bucket: false
