# Vectors of your own: word2vec text or binary, GloVe text, or fastText .bin.
name: file
path: null
