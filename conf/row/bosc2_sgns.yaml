# @package _global_
defaults:
  - override /pretrained: wiktionary
  - override /model: sgns
