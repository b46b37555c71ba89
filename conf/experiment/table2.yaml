# @package _global_
# Wilson 2020, Table 2.
hydra:
  sweep:
    dir: outputs/table2
  sweeper:
    params:
      row: >-
        wordnet_cpae_p, wordnet_cpae_p_structure, wordnet_hill, wordnet_sgns, wiktionary_cpae_p,
        wiktionary_cpae_p_structure, wiktionary_hill, wiktionary_sgns, urban_cpae_p_full,
        urban_cpae_p_full_structure, urban_hill_full, urban_sgns_full
