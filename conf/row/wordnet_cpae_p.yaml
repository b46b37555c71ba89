# @package _global_
defaults:
  - override /dictionary: wordnet
  - override /model: cpae_p
