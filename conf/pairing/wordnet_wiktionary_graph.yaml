# @package _global_
# The start is so good that further epochs lower the dev score.
trainer:
  max_epochs: 1
