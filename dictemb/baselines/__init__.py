"""Sources of start vectors: skip-gram, GloVe, retrofitting and dict2vec."""
