# @package _global_
# Our own models, each time without one part.
hydra:
  sweep:
    dir: outputs/ablation
  sweeper:
    params:
      row: >-
        wordnet_graph, wordnet_graph_no_shared, wordnet_graph_no_examples, wordnet_graph_no_back_links,
        wordnet_graph_no_fit, wordnet_graph_no_mix, wordnet_transformer, wordnet_transformer_no_fit,
        wordnet_transformer_no_direct
