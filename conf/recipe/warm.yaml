# @package _global_
# For the models with pretrained inputs. The encoder starts as a weighted mean of them, and so needs few epochs.
defaults:
  - fast

recipe:
  name: warm
  lr: 6.0e-3
  warmup: 10
  average: 0.25

encoder:
  warm_start: true
