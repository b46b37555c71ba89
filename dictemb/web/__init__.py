"""The explorer page and the JSON API behind it."""
