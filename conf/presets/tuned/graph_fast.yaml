# @package _global_
recipe:
  batch_size: 2048
  min_batches: 10
  lr: 0.02

trainer:
  max_epochs: 4
  gradient_clip_val: 0

evaluation:
  compose: true
