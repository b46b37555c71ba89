# Skip-gram on a UTF-8 text file, one document to a line.
defaults: [skipgram, _self_]
name: corpus
path: null
