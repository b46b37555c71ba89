# @package _global_
defaults:
  - override /pretrained: wiktionary
  - override /encoder: lstm
  - override /model: cpae_p
evaluation: {simverb_weight: 2}
model: {heads: {consistency: {weight: 4}}}
