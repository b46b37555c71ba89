# @package _global_
# Bosc 2018, Table 2: improving vectors from another corpus.
hydra:
  sweep:
    dir: outputs/bosc_table2
  sweeper:
    params:
      row: >-
        bosc2_sgns, bosc2_retrofit, bosc2_dict2vec, bosc2_hill, bosc2_ae_p, bosc2_cpae_p
