from tests.lexicon.conftest import bilingual, tiny

__all__ = ["bilingual", "tiny"]
