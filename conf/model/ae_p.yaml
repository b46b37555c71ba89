defaults: [ae, _self_]
name: ae_p
pretrained: true
