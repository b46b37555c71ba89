from tests.lexicon.conftest import tiny

__all__ = ["tiny"]
