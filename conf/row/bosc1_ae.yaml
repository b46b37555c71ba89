# @package _global_
defaults:
  - override /encoder: lstm
  - override /model: ae
evaluation: {simverb_weight: 2}
