# @package _global_
defaults:
  - override /dictionary: urban
  - override /model: cpae
structure: true
