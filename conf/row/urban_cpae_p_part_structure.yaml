# @package _global_
defaults:
  - override /dictionary: urban
  - override /model: cpae_p
structure: true
dictionary: {pretrained_on: part}
