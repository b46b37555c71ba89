# @package _global_
defaults:
  - override /dictionary: wordnet_wiktionary
  - override /model: graph
relations: true
# The numbers that made this row's result in outputs/reference. They are not the model's defaults.
model: {finish: {relations: {synonyms: 0.5, hypernyms: 1.5, antonyms: 0.7, spread: 12.0}}}
