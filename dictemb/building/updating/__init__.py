"""A model with some entries changed, made from the saved model alone and with none of building's imports.

Its entries, index and words are those of a full build. Only the vectors of what changed, and of its
neighbours, are made again, so they come close to a full build's without being equal.
"""
