defaults: [gru, _self_]
_target_: dictemb.models.encoders.MeanEncoder
name: mean
