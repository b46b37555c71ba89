import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.lexicon.tiny import MARKUP, VERSION_1
from tests.web.serving import serving

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")


@pytest.fixture(scope="module")
def address():
    with serving(VERSION_1) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, address):
    page = browser.new_page(base_url=address)
    expect.set_options(timeout=20_000)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
    yield page
    page.close()
    assert not faults


def ask(page, text):
    page.get_by_role("searchbox").fill(text)
    page.keyboard.press("Enter")


def test_twenty_clients_at_once(address):
    routes = ["similar?q=cats", "search?q=metal+money", "define?q=a+pet", "about"] * 20
    with httpx.Client(base_url=f"{address}api/", timeout=60, trust_env=False) as client:
        with ThreadPoolExecutor(20) as pool:
            replies = list(pool.map(lambda route: client.get(route).raise_for_status().text, routes))
        assert replies == replies[:4] * 20


def test_from_a_description_to_a_neighbour_and_back_by_keyboard(page):
    page.goto("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    ask(page, "the land beside a river")
    first = page.locator(".result a").first
    expect(first).to_have_text("bank2")
    first.press("Enter")
    expect(page.locator("h1")).to_have_text("bank2")
    expect(page.locator("h1")).to_be_focused()
    page.locator("#map a", has_text="lake:").press("Enter")
    expect(page.locator("h1")).to_have_text("lake")
    page.go_back()
    page.reload()
    expect(page.locator("h1")).to_have_text("bank2")
    page.keyboard.press("/")
    page.keyboard.type("metal money\n")
    expect(first).to_have_text("coin")


def test_filters_new_definitions_and_typos(page):
    page.goto("/?q=a+fast+road")
    expect(page.locator(".result")).to_have_count(20)
    page.get_by_role("link", name="Show more").click()
    expect(page.locator(".result")).to_have_count(22)
    page.get_by_label("Part of speech").select_option("verb")
    expect(page.locator(".line a")).to_have_text(["drive"])
    page.get_by_label("New definition").check()
    expect(page.locator("#map .query")).to_contain_text("your definition")
    page.go_back()
    expect(page.get_by_label("Auto")).to_be_checked()
    page.goto("/")
    ask(page, "motorwya")
    page.locator("p", has_text="id you mean").get_by_role("link", name="motorway").click()
    expect(page.locator("h1")).to_have_text("motorway")


def test_markup_stays_text(page):
    page.goto("/?q=lake")
    expect(page.locator("#list .card")).to_contain_text(MARKUP)
    ask(page, f"water {MARKUP}")
    expect(page.locator("h1")).to_contain_text(MARKUP)
    expect(page.locator("main img, main b")).to_have_count(0)


def test_right_to_left_on_a_narrow_screen(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto("/?q=نهر")
    expect(page.locator(".card .sense")).to_have_css("direction", "rtl")
    expect(page.locator(".result .sense").first).to_have_css("direction", "ltr")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
