# @package _global_
# Bosc 2018, Table 1: WordNet alone.
hydra:
  sweep:
    dir: outputs/bosc_table1
  sweeper:
    params:
      row: >-
        bosc1_glove, bosc1_sgns, bosc1_ae, bosc1_cpae, bosc1_cpae_p
