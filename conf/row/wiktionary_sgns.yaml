# @package _global_
defaults:
  - override /dictionary: wiktionary
  - override /model: sgns
