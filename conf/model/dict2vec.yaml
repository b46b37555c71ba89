name: dict2vec
pretrained: true
baseline:
  _target_: dictemb.baselines.dict2vec.dict2vec
