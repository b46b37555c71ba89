# @package _global_
defaults: [wordnet_graph]
