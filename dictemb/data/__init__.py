"""Dictionaries as packed arrays: merging, masking and holding out."""
