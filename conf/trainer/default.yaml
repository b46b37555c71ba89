# Any argument of Lightning's Trainer can be added. The recipe sets epochs, precision and clipping.
accelerator: cpu
devices: 1
num_nodes: 1
