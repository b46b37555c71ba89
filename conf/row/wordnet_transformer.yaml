# @package _global_
defaults:
  - override /dictionary: wordnet
  - override /model: transformer
