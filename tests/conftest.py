import pytest
from hypothesis import settings

from dictemb.encoder import ENGLISH, SentenceModel, hub

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_folders(tmp_path_factory):
    """No test reads or writes the user's own data, cache or wandb folders."""
    with pytest.MonkeyPatch.context() as patch:
        for variable in ("DICTEMB_DATA", "DICTEMB_CACHE", "WANDB_CACHE_DIR", "WANDB_DATA_DIR"):
            patch.setenv(variable, str(tmp_path_factory.mktemp(variable.lower())))
        patch.setenv("DICTEMB_OFFLINE", "1")
        patch.setenv("WANDB_MODE", "offline")
        yield


@pytest.fixture(scope="session")
def encoder(private_folders):
    """The real English encoder. It is downloaded once, with the network that `check` reads pairs with."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("DICTEMB_OFFLINE")
        hub.locate(hub.INFERENCE)
        return SentenceModel.open(ENGLISH)
