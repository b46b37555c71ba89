# @package _global_
# Bosc 2018, Table 3: unseen definitions.
hydra:
  sweep:
    dir: outputs/bosc_table3
  sweeper:
    params:
      row: >-
        bosc3_cpae
