name: glove
baseline:
  _target_: dictemb.baselines.glove.glove
  run_on: true
