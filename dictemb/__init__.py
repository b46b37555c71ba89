"""Word vectors from a dictionary."""
