"""A lecture as slides, given with the keyboard and with no other host in reach."""

import pytest
from playwright.sync_api import expect

from tests.helpers.course import COURSE
from tests.helpers.server import slides_server
from tests.helpers.slides import open_slides

pytestmark = pytest.mark.slow


def test_a_lecturer_gives_a_lecture(browser, tmp_path):
    lecture = COURSE / "lectures/04b-classes.py"
    with slides_server(tmp_path, lecture) as server, open_slides(browser, server) as slides:
        keyboard = slides.page.keyboard
        expect(slides.current.locator("aside")).to_be_hidden()
        slides.give_slide()
        while not slides.current.locator(".antsim-view").count():
            slides.go_on()
            slides.give_slide()

        # The view plays only on its own slide, and a remote works while a control has the keys.
        view = slides.view()
        view.wait_for_movement()
        view.slider("Speed").focus()
        slides.go_on()
        playing = slides.page.locator(".antsim-buttons .mod-primary:not(.antsim-hidden)")
        expect(playing).to_have_text("Start")

        # Skipped cells run when they are needed, and the notebook's keys delete nothing.
        while "Each object has its own" not in slides.current.inner_text():
            keyboard.press("Space")
        cells = slides.page.locator(".jp-Cell").count()
        slides.current.locator("h2").click()
        keyboard.type("ddx")
        assert slides.page.locator(".jp-Cell").count() == cells
        slides.give_slide()
        expect(slides.current.locator(".jp-OutputArea")).to_contain_text("False True")
        assert slides.problems == []

        # Edited code runs, and a slide that is too full or shows an error is noticed.
        editor = slides.current.locator(".jp-CodeCell .cm-content")
        editor.press("ControlOrMeta+a")
        keyboard.insert_text("\n" * 30 + "1 / 0")
        keyboard.press("Shift+Enter")
        expect(slides.current).to_contain_text("ZeroDivisionError")
        slides.give_slide()
        assert "overflows" in slides.problems.pop()
        assert "ZeroDivisionError" in slides.problems.pop()

        editor.press("ControlOrMeta+z")
        expect(editor).to_contain_text("poppy")
        editor.blur()

        with slides.page.expect_popup() as opened:
            keyboard.press("s")
        expect(opened.value.locator(".speaker-controls-notes")).to_contain_text("Minute")
        assert slides.problems == []
