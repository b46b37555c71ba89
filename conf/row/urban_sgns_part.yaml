# @package _global_
defaults:
  - override /dictionary: urban
  - override /model: sgns
dictionary: {pretrained_on: part}
