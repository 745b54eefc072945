"""Start Firefox and WebKit through Selenium, since Playwright drives only its own builds."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from tests.helpers.driver import LAPTOP_HEIGHT, LAPTOP_WIDTH

# Selenium Manager runs only if a driver's path is missing. Even then it must stay offline.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

FIREFOX_OFFLINE = {
    "network.dns.disabled": True,  # the tests use only 127.0.0.1
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is not on the PATH. `.ci/elsewhere` installs it."
    return path


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in FIREFOX_OFFLINE.items():
        options.set_preference(name, value)
    # Without the second variable, a released Firefox ignores `services.settings.server`.
    environment = os.environ | {"HOME": str(home), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    with webdriver.Firefox(options, service) as browser:
        fit_to_laptop(browser)
        yield browser


@contextmanager
def webkit(home):
    """WebKitGTK, which has Safari's engine but no headless mode."""
    with virtual_display() as display:
        environment = os.environ | {"HOME": str(home), "DISPLAY": display}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            fit_to_laptop(browser)
            yield browser


@contextmanager
def virtual_display():
    """Xvfb picks a free display, and prints its number when it is ready."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def fit_to_laptop(browser):
    """WebDriver sizes the whole window, so add what its toolbars take."""
    width, height = browser.execute_script(
        "return [outerWidth - innerWidth, outerHeight - innerHeight]"
    )
    browser.set_window_size(LAPTOP_WIDTH + width, LAPTOP_HEIGHT + height)
