# @package _global_
defaults:
  - override /dictionary: wordnet
  - override /model: graph
model: {encoder: {back_links: 0}}
