version: 1
settings:
  seed: 0
  structure: true
  relations: false
  dictionary:
    name: file
    path: words.csv
    language: en
    definition_language: null
    phrases: true
  pretrained:
    name: file
    path: vectors.txt
  model:
    name: cpae_p
    pretrained: true
    baseline: null
    encoder:
      _target_: dictemb.models.encoders.GRUEncoder
      name: gru
      hidden: 6
      vocabulary: 50000
      freeze: true
      standardise: true
      quick_start: true
      sparse: true
      bucket: true
    heads:
      definition:
        _target_: dictemb.models.heads.DefinitionHead
        weight: 1.0
        sample: 512
      consistency:
        _target_: dictemb.models.heads.ConsistencyHead
        weight: 64.0
      examples:
        _target_: dictemb.models.heads.ExamplesHead
        weight: 1.0
        sample: 512
      tags:
        _target_: dictemb.models.heads.TagsHead
        weight: 1.0
        sample: 512
    finish: {}
  recipe:
    name: fast
    batch_size: 256
    min_batches: 50
    lr: 0.005
    decay: true
    patience: 10
    softmax_sample: 512
  evaluation:
    dev: auto
    pairs: pairs.tsv
    standard: false
    missing: mean
    simverb_weight: 1
    compose: false
  trainer:
    accelerator: cpu
    devices: 1
    num_nodes: 1
    max_epochs: 3
    precision: 32-true
    gradient_clip_val: 5
  logger:
    name: csv
    project: dictemb
    entity: null
    offline: null
inputs:
  dictionary: 365ee5ff93827061
  pretrained: 2dee6d86885a57eb
  pairs: 95cbef146a530f98155881c3f5d982215d6406faf1fcd6afbfe7d17ab2599b76
overrides:
- dictionary=file
- dictionary.path='words.csv'
- dictionary.language=en
- trainer.precision=32-true
- trainer.max_epochs=3
- pretrained=file
- pretrained.path='vectors.txt'
- encoder.hidden=6
- model=cpae_p
- structure=true
- evaluation.pairs='pairs.tsv'
row: null
experiment: null
sweep: null
