# @package _global_
defaults:
  - override /dictionary: urban
  - override /model: ae_p
dictionary: {pretrained_on: part}
