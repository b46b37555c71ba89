# @package _global_
defaults:
  - override /pretrained: wiktionary
  - override /encoder: lstm
  - override /model: ae_p
evaluation: {simverb_weight: 2}
