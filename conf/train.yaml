# docs/training.md describes every key. Later entries win.
# The optional groups are in presets/, and the other choices select them.
defaults:
  - _self_
  - dictionary: wordnet
  - pretrained: skipgram
  - encoder: gru
  - trainer: default
  - logger: csv
  - recipe: fast
  - optional length: ${dictionary}_${recipe}
  - model: cpae_p
  - optional finish: relations
  - optional tuned: ${model}_${recipe}
  - optional pairing: ${dictionary}_${model}
  - row: null
  - experiment: null
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

seed: 0
# Null, so that `+structure=true` and `structure=true` both work.
structure: null
relations: null
force: false
side_by_side: null
width: null
init_from: null
callbacks: {}

evaluation:
  dev: auto
  pairs: null
  standard: true
  missing: mean
  simverb_weight: 1
  compose: false

hydra:
  # A run writes its own config.yaml, and a sweep names each job's folder by its settings.
  output_subdir: null
  run:
    dir: outputs/${dictionary.name}_${model.name}_${now:%Y-%m-%d_%H-%M-%S}
  sweep:
    dir: outputs/sweep
    subdir: "."
  job:
    name: train
    chdir: false
