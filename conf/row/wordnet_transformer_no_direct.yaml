# @package _global_
defaults:
  - override /dictionary: wordnet
  - override /model: transformer
# The numbers that made this row's result in outputs/reference. They are not the model's defaults.
model: {encoder: {mix: 0.5, direct: 0, spectral: 0, whitening: 0, thorough: true}}
