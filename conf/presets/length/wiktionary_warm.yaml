# @package _global_
# An epoch has three times as many batches as on WordNet.
trainer:
  max_epochs: 1
