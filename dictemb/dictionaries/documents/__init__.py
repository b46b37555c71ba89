"""Glossaries written as documents. Each format is parsed into one tree, and the terms are found in that."""
