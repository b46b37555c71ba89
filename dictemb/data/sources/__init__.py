"""The dictionaries that can be named, each with its own filters."""
