# @package _global_
# On our sample an epoch has few batches, and the dev score still rises at the tenth.
trainer:
  max_epochs: 10
