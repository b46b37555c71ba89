# @package _global_
defaults:
  - override /dictionary: urban
  - override /model: cpae_p
dictionary: {pretrained_on: part}
