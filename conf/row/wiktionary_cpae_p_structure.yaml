# @package _global_
defaults:
  - override /dictionary: wiktionary
  - override /model: cpae_p
structure: true
