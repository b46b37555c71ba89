"""A real Chromium or Firefox, driven as a reader would drive it."""

import os
import shutil
import time
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys

# A browser's own services would look for their makers' hosts.
_CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
_PROGRAMS = {
    "chromium": (("chromium", "google-chrome"), ("chromedriver",)),
    "firefox": (("firefox-esr", "firefox"), ("geckodriver",)),
}
BROWSERS = list(_PROGRAMS)
# For what browsers do differently: storage, workers, media, layout and keys. Other tests run in Chromium.
in_every_browser = pytest.mark.parametrize("page", BROWSERS, indirect=True)
PATIENCE = 180  # seconds, which only a failing test waits out


@contextmanager
def launched(name):
    browser, driver = (next(filter(None, map(shutil.which, names)), None) for names in _PROGRAMS[name])
    if not (browser and driver):
        missing = f"{' and '.join(names[0] for names in _PROGRAMS[name])} must be on the PATH"
        pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)
    if name == "chromium":
        options, kind, service = webdriver.ChromeOptions(), webdriver.Chrome, webdriver.ChromeService(driver)
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        options.arguments.extend(_CHROMIUM_FLAGS.split() + ["--no-sandbox"] * as_root)
    else:
        options, kind, service = (
            webdriver.FirefoxOptions(),
            webdriver.Firefox,
            webdriver.FirefoxService(driver),
        )
        options.add_argument("--headless")
        options.set_preference("fission.autostart", False)
        options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    options.binary_location, options.enable_bidi = browser, True
    with kind(options=options, service=service) as running:
        running.command_executor.client_config.timeout = 900
        running.set_script_timeout(900)
        yield Page(running)


class Page:
    def __init__(self, driver):
        self.driver, self.root, self.faults = driver, "", []
        driver.script.add_javascript_error_handler(lambda fault: self.faults.append(fault.text))

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport=viewport
        )

    def open(self, address=""):
        self.driver.get(self.root + address)
        return self.settled()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition):
        deadline, pause = time.monotonic() + PATIENCE, 0.02
        while time.monotonic() < deadline:
            try:
                if found := condition():
                    return found
            except (WebDriverException, TypeError):  # the page is being replaced
                pass
            # Asking takes processor time from the page that is being waited for.
            time.sleep(pause := min(1.5 * pause, 0.5))
        raise AssertionError(
            f"{self.driver.current_url} still says: {self.text('body')[:1500]} {self.faults}"
        )

    def settled(self):
        self.until(
            lambda: self.run("return !document.querySelector('script') || document.body.ariaBusy == 'false'")
        )
        return self

    def shows(self, text, selector="main"):
        return self.until(lambda: text in self.text(selector))

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)", selector)

    def text(self, selector):
        return "\n".join(self.texts(selector))

    @property
    def words(self):
        return self.texts(".result .line a")

    @property
    def focused(self):
        return self.driver.switch_to.active_element

    def find(self, selector, text=""):
        script = "const [css, text] = arguments; const all = [...document.querySelectorAll(css)];"
        script += "return all.find((each) => each.textContent.includes(text))"
        return self.until(lambda: self.run(script, selector, text))

    def click(self, selector, text=""):
        self.find(selector, text).click()
        return self.settled()

    def press(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()
        return self

    def ask(self, text):
        """Pastes the text, and presses Enter."""
        self.run("const box = document.getElementById('q'); box.value = arguments[0]; box.focus()", text)
        return self.press(Keys.ENTER).settled()

    def back(self):
        here = self.driver.current_url
        self.driver.back()
        self.until(lambda: self.driver.current_url != here)
        return self.settled()

    def reload(self):
        self.driver.refresh()
        return self.settled()
