from contextlib import ExitStack
from functools import cache

import pytest

from tests.web.browsers import launched
from tests.web.models import save_bilingual, save_glossary

# Firefox logs these among the errors of scripts, on some runs and not on others.
_NOT_FAULTS = (
    # It fetches a tab's icon in its own time, when the page or the host may have gone.
    "icon.svg’. A ServiceWorker",
    # The page was left while an answer was being copied to it. A worker that fails is logged in other words.
    "A ServiceWorker intercepted the request and encountered an unexpected error",
)


@pytest.fixture(scope="session")
def glossary(tmp_path_factory):
    return save_glossary(tmp_path_factory.mktemp("glossary") / "model")


@pytest.fixture(scope="session")
def bilingual(tmp_path_factory):
    return save_bilingual(tmp_path_factory.mktemp("bilingual") / "model")


@pytest.fixture(scope="session")
def browsers():
    """Gives a browser by its name, and starts each only once."""
    with ExitStack() as running:
        yield cache(lambda name: running.enter_context(launched(name)))


@pytest.fixture
def page(browsers, request):
    browser = browsers(getattr(request, "param", "chromium"))
    browser.resize(1200, 800)
    browser.faults.clear()
    yield browser
    faults = list(browser.faults)
    browser.driver.get("about:blank")  # or the page would go on asking its server
    assert not [fault for fault in faults if not any(notice in fault for notice in _NOT_FAULTS)]
