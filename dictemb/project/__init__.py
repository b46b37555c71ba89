"""A dictionary with its options: the one way in for every command."""
