defaults: [ae, _self_]
name: cpae
heads:
  consistency: {weight: 8}
