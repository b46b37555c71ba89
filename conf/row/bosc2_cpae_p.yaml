# @package _global_
defaults:
  - override /pretrained: wiktionary
  - override /encoder: lstm
  - override /model: cpae_p
evaluation: {simverb_weight: 2}
# The best of 4, 16 and 64 on the dev sets. Bosc found 4 for his vectors.
model: {heads: {consistency: {weight: 64}}}
