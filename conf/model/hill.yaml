defaults: [cpae_p, _self_]
name: hill
heads:
  definition: {weight: 0}
