"""Tokens, lemmas and what they say about a dictionary."""
