# @package _global_
recipe:
  batch_size: 2048
  min_batches: 10
  lr: 0.01

trainer:
  max_epochs: 3
  gradient_clip_val: 0

evaluation:
  compose: true
