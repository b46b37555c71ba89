defaults:
  - ae_p
  - _self_
name: hill
heads:
  definition: {weight: 0}
  consistency: {weight: 64}
