"""Fused fast paths, each tested against a plain twin."""
