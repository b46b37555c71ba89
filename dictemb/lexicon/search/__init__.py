"""Ranking words and senses against a query."""
