_target_: dictemb.models.encoders.GRUEncoder
name: gru
hidden: 300
vocabulary: 50000
freeze: true
