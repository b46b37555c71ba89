# @package _global_
defaults:
  - override /dictionary: wordnet_wiktionary
  - override /model: sgns
