# @package _global_
defaults:
  - override /dictionary: wordnet
  - override /model: graph
model: {heads: {contrast: {weight: 0}}}
