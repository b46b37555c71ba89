import pytest

import dictemb
from dictemb.encoder import ENGLISH, SentenceModel
from tests.editing.support import GLOSSARY


@pytest.fixture(scope="session")
def encoder(private_folders):
    """The real English encoder, which is downloaded once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("DICTEMB_OFFLINE")
        return SentenceModel.open(ENGLISH)


@pytest.fixture(scope="session")
def glossary(encoder):
    return dictemb.load(GLOSSARY)
