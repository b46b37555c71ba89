# @package _global_
defaults:
  - override /model: sgns
pretrained: {definitions_only: true}
