name: retrofit
pretrained: true
baseline:
  _target_: dictemb.baselines.retrofit.retrofit
