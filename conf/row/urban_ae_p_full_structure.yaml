# @package _global_
defaults:
  - override /dictionary: urban
  - override /model: ae_p
structure: true
dictionary: {pretrained_on: full}
