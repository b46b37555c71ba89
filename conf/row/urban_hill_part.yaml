# @package _global_
defaults:
  - override /dictionary: urban
  - override /model: hill
dictionary: {pretrained_on: part}
