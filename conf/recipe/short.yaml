# @package _global_
# For the models with pretrained inputs: averaged weights come near the fast recipe's dev score in fewer epochs.
defaults:
  - fast

recipe:
  name: short
  average: 0.25

trainer:
  max_epochs: 4
