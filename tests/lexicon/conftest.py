import pytest

import dictemb
from tests.lexicon.tiny import save_bilingual, save_tiny


@pytest.fixture(scope="session", params=[False, True], ids=["bagged senses", "stored senses"])
def tiny(request, tmp_path_factory):
    return dictemb.load(save_tiny(tmp_path_factory.mktemp("tiny") / "model", senses=request.param))


@pytest.fixture(scope="session")
def bilingual(tmp_path_factory):
    return dictemb.load(save_bilingual(tmp_path_factory.mktemp("bilingual") / "model"))
