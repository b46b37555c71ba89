"""Entries, and one reader per file format."""
