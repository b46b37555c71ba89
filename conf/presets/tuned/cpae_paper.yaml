# @package _global_
# Wilson 2020 has one consistency weight for every row. Bosc 2018 has 8 without pretraining.
model:
  heads:
    consistency: {weight: 64}
