"""Tools for a dictionary's editors: check, match, tag, topics and apply."""
