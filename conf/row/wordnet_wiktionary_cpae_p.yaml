# @package _global_
defaults:
  - override /dictionary: wordnet_wiktionary
  - override /model: cpae_p

# As on Wiktionary alone.
trainer:
  max_epochs: 4
