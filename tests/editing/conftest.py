import pytest

import dictemb
from tests.editing.support import GLOSSARY


@pytest.fixture(scope="session")
def glossary(encoder):
    return dictemb.load(GLOSSARY)
