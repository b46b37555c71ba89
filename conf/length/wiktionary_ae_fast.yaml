# @package _global_
# With neither pretrained inputs nor the consistency penalty, it is the slowest model to learn.
trainer:
  max_epochs: 8
