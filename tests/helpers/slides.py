"""Give a lecture in Chromium with the keyboard alone, and note what is wrong with its slides."""

import io
from contextlib import contextmanager

from PIL import Image
from playwright.sync_api import expect

from tests.helpers.driver import View
from tests.helpers.server import TIMEOUT_SECONDS

WIDTH, HEIGHT = 1280, 720
CURRENT = "section.present > section.present"
# How far the slide's cells reach beyond the window, or their content beyond a box that scrolls.
OVERFLOW = """slide => {
    const cells = [...slide.querySelectorAll(".jp-Cell")].map(cell => cell.getBoundingClientRect());
    const boxes = [...slide.querySelectorAll(
        ".cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown, .jp-RenderedMarkdown pre"
    )];
    return Math.round(Math.max(
        ...cells.map(cell => Math.max(cell.bottom - innerHeight, cell.right - innerWidth)),
        ...boxes.map(box => box.scrollWidth - box.clientWidth),
    ));
}"""
ERRORS = ".antsim-error:visible, [data-mime-type$=stderr], [data-mime-type$=error]"


class Slides:
    def __init__(self, page):
        self.page = page
        self.current = page.locator(CURRENT)
        self.count = page.locator("section > section").count()
        self.problems = []
        self.screenshots = []

    def view(self):
        return View(self.current.locator(".antsim-view").first)

    def run_cells(self):
        """Run the code that has come into sight."""
        cells = self.current.locator(".jp-CodeCell:not(.fragment:not(.visible) *)")
        for cell in cells.all():
            prompt = cell.locator(".jp-InputPrompt")
            if prompt.text_content() == "[ ]:":
                self.page.keyboard.press("Shift+Enter")
                expect(prompt).not_to_have_text("[ ]:")
                expect(prompt).not_to_contain_text("*")
                if ".show(" in cell.locator(".cm-content").inner_text():
                    self.let_play()

    def let_play(self):
        view = self.view()
        expect(view.picture).to_be_visible()
        view.wait_until(lambda: view.tick() >= 5 or view.button("Start").count())

    def give_slide(self):
        self.run_cells()
        for fragment in self.current.locator(".fragment").all():
            if "visible" in fragment.get_attribute("class"):
                continue
            self.page.keyboard.press("PageDown")
            expect(fragment).to_contain_class("visible")
            self.run_cells()
        self.screenshots.append(Image.open(io.BytesIO(self.page.screenshot(animations="disabled"))))
        title = self.current.locator("h1, h2").first.inner_text()
        faults = self.current.locator(ERRORS).all_inner_texts()
        if (pixels := self.current.evaluate(OVERFLOW)) > 1:
            faults.append(f"overflows by {pixels} pixels")
        self.problems += [f"Slide {len(self.screenshots)}, {title}: {one}" for one in faults]

    def go_on(self):
        before = self.current.get_attribute("id")
        self.page.keyboard.press("PageDown")
        expect(self.current).not_to_have_id(before)

    def give_all(self):
        self.give_slide()
        while len(self.screenshots) < self.count:
            self.go_on()
            self.give_slide()

    def contact_sheet(self, columns=4, width=480, height=270, gap=6):
        rows = -(-len(self.screenshots) // columns)
        sheet = Image.new("RGB", (columns * (width + gap), rows * (height + gap)), "grey")
        for number, screenshot in enumerate(self.screenshots):
            row, column = divmod(number, columns)
            corner = column * (width + gap), row * (height + gap)
            sheet.paste(screenshot.resize((width, height)), corner)
        return sheet


@contextmanager
def open_slides(browser, server):
    """A request to any other host is refused, and counts as a problem."""
    problems = []

    def refuse(route):
        problems.append(f"The page asks for {route.request.url}")
        route.abort()

    with browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}) as context:
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        context.route(lambda url: not url.startswith(f"{server.address}/"), refuse)
        page = context.new_page()
        page.goto(server.printed_url)
        expect(page.locator(f".reveal.ready {CURRENT} h1")).to_be_visible()
        slides = Slides(page)
        slides.problems = problems
        yield slides
