defaults: [wordnet_graph]
