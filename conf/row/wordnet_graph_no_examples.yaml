# @package _global_
defaults:
  - override /dictionary: wordnet
  - override /model: graph
model: {encoder: {examples: 0}}
