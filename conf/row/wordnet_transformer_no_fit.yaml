# @package _global_
defaults:
  - override /dictionary: wordnet
  - override /model: transformer
model: {heads: {contrast: {weight: 0}}}
