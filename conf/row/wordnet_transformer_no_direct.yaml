# @package _global_
defaults:
  - override /dictionary: wordnet
  - override /model: transformer
model: {encoder: {direct: 0}}
