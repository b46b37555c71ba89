# @package _global_
defaults:
  - override /pretrained: wiktionary
  - override /encoder: lstm
  - override /model: hill
  - override /recipe: fast
evaluation: {simverb_weight: 2}
