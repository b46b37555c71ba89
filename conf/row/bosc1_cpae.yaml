# @package _global_
defaults:
  - override /encoder: lstm
  - override /model: cpae
evaluation: {simverb_weight: 2}
model: {heads: {consistency: {weight: 8}}}
