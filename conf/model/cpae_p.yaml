defaults:
  - ae_p
  - _self_
  - override /recipe@_global_.recipe: warm
name: cpae_p
heads:
  consistency: {weight: 64}
