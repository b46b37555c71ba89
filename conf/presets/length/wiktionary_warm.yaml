# @package _global_
# The start helps little here, and one epoch ends 0.6 to 1.4 lower on the dev sets.
trainer:
  max_epochs: 4
