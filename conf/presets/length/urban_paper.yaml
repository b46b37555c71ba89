# @package _global_
# Wilson's Full vectors read the whole dictionary.
dictionary:
  pretrain_voted_down: true
