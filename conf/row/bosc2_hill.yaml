# @package _global_
defaults:
  - override /pretrained: wiktionary
  - override /encoder: lstm
  - override /model: hill
evaluation: {simverb_weight: 2}
