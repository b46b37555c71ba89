"""Copies of a dictionary file with tags and cross-references added, and nothing else changed."""
