# @package _global_
defaults:
  - override /encoder: lstm
  - override /model: cpae_p
evaluation: {simverb_weight: 2}
pretrained: {definitions_only: true}
