# The closed-form start of model=graph, in place of skip-gram. It needs no fastText.
name: spectral
width: 300
