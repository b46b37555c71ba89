"""Fits the weights of `check`, `match` and `tag`, and scores them."""
