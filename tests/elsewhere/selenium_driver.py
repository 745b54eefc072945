"""Work a lab through Selenium: the few steps of tests/helpers/driver.py that a smoke test needs."""

import uuid

from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.helpers.server import TIMEOUT_SECONDS

POLL_SECONDS = 0.1
# WebKit's driver gives no text for some visible elements, so the page itself is asked.
MATCHES = """const [parent, selector, text] = arguments;
return [...parent.querySelectorAll(selector)].filter(
    each => each.checkVisibility() && each.innerText.includes(text)
)"""
IS_IN_SIGHT = """const {left, top, height} = arguments[0].getBoundingClientRect();
return arguments[0].contains(document.elementFromPoint(left + 1, top + height / 2))"""


class Part:
    """An element of the page, whose contents may come late or be replaced at any moment."""

    def __init__(self, element):
        self.element = element
        self.browser = element.parent

    def wait_until(self, condition):
        wait = WebDriverWait(
            self.browser, TIMEOUT_SECONDS, POLL_SECONDS, [StaleElementReferenceException]
        )
        return wait.until(lambda _: condition())

    def matches(self, selector, text=""):
        """The displayed elements that match the selector and show the text."""
        return self.browser.execute_script(MATCHES, self.element, selector, text)

    def find(self, selector, text=""):
        return self.wait_until(lambda: self.matches(selector, text))[0]

    def text(self, selector):
        return self.wait_until(lambda: self.find(selector).get_property("innerText"))

    def wait_until_in_sight(self, selector, text=""):
        self.wait_until(lambda: self.browser.execute_script(IS_IN_SIGHT, self.find(selector, text)))

    def mouse_at(self, element, across=0.5, down=0.5):
        """Actions that start at these fractions of an element."""
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'nearest'})", element)
        actions = ActionChains(self.browser)
        return actions.move_to_element_with_offset(element, *offset(element, across, down))


class View(Part):
    def press(self, label):
        self.find("button", label).click()

    def tick(self):
        return int(self.text(".antsim-status b").replace(",", ""))

    def pixels(self):
        """A fingerprint of the picture."""
        picture = self.find(".antsim-picture")
        return hash(self.browser.execute_script("return arguments[0].toDataURL()", picture))

    def wait_for_movement(self):
        """Both the tick and the picture change, twice over: one change may be the first paint."""
        self._wait_for_change()
        self._wait_for_change()

    def _wait_for_change(self):
        tick, pixels = self.tick(), self.pixels()
        self.wait_until(lambda: self.tick() > tick and self.pixels() != pixels)

    def settled_pixels(self):
        """The fingerprint, once the picture has stopped changing."""
        seen = []

        def unchanged():
            seen.append(self.pixels())
            return seen[-10:] == [seen[-1]] * 10

        self.wait_until(unchanged)
        return seen[-1]

    def slide(self, label, fraction):
        """Drag a slider's handle to this fraction of its track."""
        track = Part(self.find(".antsim-range", label)).find("[type=range]")
        drag = self.mouse_at(track).click_and_hold()
        drag.move_to_element_with_offset(track, *offset(track, min(max(fraction, 0.01), 0.99), 0.5))
        drag.release().perform()

    def drag(self, selector, start, end):
        """Press at one point of an element and release at another, both given as fractions."""
        element = self.find(selector)
        drag = self.mouse_at(element, *start).click_and_hold()
        for point in ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), end:
            drag.move_to_element_with_offset(element, *offset(element, *point))
        drag.release().perform()


class Notebook(Part):
    def run_from_the_top(self, cells):
        """Go down with Shift+Enter, as the labs say."""
        for _ in range(cells):
            self.run_active_cell()

    def run_active_cell(self):
        cell = self.find(".jp-Cell.jp-mod-active")
        self.press_keys(Keys.SHIFT, Keys.ENTER)
        self.wait_until(lambda: self.find(".jp-Cell.jp-mod-active") != cell)
        self.wait_until(lambda: not self.matches(".jp-InputPrompt", "*"))

    def save(self):
        self.press_keys(Keys.CONTROL, "s")

    def press_keys(self, modifier, key):
        ActionChains(self.browser).key_down(modifier).send_keys(key).key_up(modifier).perform()


def open_notebook(browser, server, name):
    workspace = uuid.uuid4().hex  # or JupyterLab would reopen the notebooks before it
    browser.get(server.url(f"lab/workspaces/{workspace}/tree/{name}"))
    page = Notebook(browser.find_element(By.TAG_NAME, "body"))
    title = page.find(".jp-MarkdownCell h1")
    page.wait_until(lambda: not page.matches("#jupyterlab-splash"))
    title.click()  # with no window manager, WebKit's page has no focus until a click
    page.find("#jp-main-statusbar", "| Idle")
    return page


def offset(element, across, down):
    """From an element's centre to these fractions of it, in pixels."""
    size = element.size
    return (across - 0.5) * size["width"], (down - 0.5) * size["height"]
