"""Atomic writes, locks, the cache and downloads."""
