"""Bytes, archives, text, XML and JSON as streams."""
