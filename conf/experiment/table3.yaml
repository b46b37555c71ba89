# @package _global_
# Wilson 2020, Table 3.
hydra:
  sweep:
    dir: outputs/table3
  sweeper:
    params:
      row: >-
        wordnet_ae, wordnet_ae_structure, wordnet_cpae, wordnet_cpae_structure, wordnet_ae_p,
        wordnet_ae_p_structure, wordnet_cpae_p, wordnet_cpae_p_structure, wordnet_hill,
        wordnet_sgns, wiktionary_ae, wiktionary_ae_structure, wiktionary_cpae,
        wiktionary_cpae_structure, wiktionary_ae_p, wiktionary_ae_p_structure, wiktionary_cpae_p,
        wiktionary_cpae_p_structure, wiktionary_hill, wiktionary_sgns, urban_ae, urban_ae_structure,
        urban_cpae, urban_cpae_structure, urban_ae_p_part, urban_ae_p_part_structure,
        urban_cpae_p_part, urban_cpae_p_part_structure, urban_hill_part, urban_sgns_part,
        urban_ae_p_full, urban_ae_p_full_structure, urban_cpae_p_full, urban_cpae_p_full_structure,
        urban_hill_full, urban_sgns_full
