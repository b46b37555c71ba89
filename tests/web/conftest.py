import pytest

from tests.web.browsers import BROWSERS, launched
from tests.web.models import save_bilingual, save_glossary


@pytest.fixture(scope="session")
def glossary(tmp_path_factory):
    return save_glossary(tmp_path_factory.mktemp("glossary") / "model")


@pytest.fixture(scope="session")
def bilingual(tmp_path_factory):
    return save_bilingual(tmp_path_factory.mktemp("bilingual") / "model")


@pytest.fixture(scope="session", params=BROWSERS)
def browser(request):
    with launched(request.param) as page:
        yield page


@pytest.fixture
def page(browser):
    browser.resize(1200, 800)
    browser.faults.clear()
    yield browser
    # Firefox fetches a tab's icon in its own time, and complains if the page or the host has gone by then.
    assert not [fault for fault in browser.faults if "icon.svg’. A ServiceWorker" not in fault]
