# @package _global_
trainer:
  max_epochs: 3

# The dev score is level from the first epoch on, so noise would choose among them.
recipe:
  keep_last: true
