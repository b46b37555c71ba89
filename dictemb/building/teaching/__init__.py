"""A large dictionary's word vectors, lent to the glosses of a small one."""

from pathlib import Path

ENGLISH_TABLE = Path(__file__).with_name("english.npz")  # `make teacher` writes it
