# @package _global_
defaults:
  - override /model: glove
model: {baseline: {definitions_only: true}}
