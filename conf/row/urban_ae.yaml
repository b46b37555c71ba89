# @package _global_
defaults:
  - override /dictionary: urban
  - override /model: ae
