# @package _global_
# Our own models, and the peer.
hydra:
  sweep:
    dir: outputs/best
  sweeper:
    params:
      row: >-
        wordnet_graph, wordnet_graph_no_shared, wordnet_transformer, wordnet_transformer_plain,
        wordnet_wiktionary_graph, wordnet_wiktionary_graph_relations
