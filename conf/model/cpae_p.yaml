defaults: [ae_p, _self_]
name: cpae_p
heads:
  consistency: {weight: 64}
