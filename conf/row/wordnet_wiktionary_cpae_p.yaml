# @package _global_
defaults:
  - override /dictionary: wordnet_wiktionary
  - override /model: cpae_p
  - override /recipe: fast

# As on Wiktionary alone.
trainer:
  max_epochs: 4
