# @package _global_
# So much text fills more dimensions, and gives a start that needs little fitting.
model:
  encoder: {width: 500, mix: 0.5}

recipe:
  lr: 0.005

trainer:
  max_epochs: 1
