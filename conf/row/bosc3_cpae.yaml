# @package _global_
defaults:
  - override /encoder: lstm
  - override /model: cpae
dictionary: {multiword: true}
evaluation: {dev: unseen}
model: {heads: {consistency: {weight: 8}}}
