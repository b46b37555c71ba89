# @package _global_
# Our own models, the peer, and the papers' models on the same merged dictionary.
hydra:
  sweep:
    dir: outputs/best
  sweeper:
    params:
      row: >-
        wordnet_graph, wordnet_graph_no_shared, wordnet_transformer, wordnet_transformer_plain,
        wordnet_wiktionary_graph, wordnet_wiktionary_graph_relations, wordnet_wiktionary_sgns,
        wordnet_wiktionary_cpae_p
