"""What the live view assumes of ipycanvas's private names."""

import json

import pytest
from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS

from antsim.view.live.ipycanvas_adapter import CanvasGroup
from antsim.view.live.widgets import close_all, widget_tree

SWITCH, FILL = COMMANDS["switchCanvas"], COMMANDS["fillRect"]


@pytest.fixture
def group():
    group = CanvasGroup()
    yield group
    group.manager.close()


@pytest.fixture
def canvas(group):
    canvas = group.new_canvas()
    yield canvas
    close_all(widget_tree(canvas))


@pytest.fixture
def sent(group, monkeypatch):
    """For each message to the browser, the numbers of its commands."""
    messages = []

    def send(_metadata, buffers):
        messages.append([command[0] for command in json.loads(bytes(buffers[0]))])

    monkeypatch.setattr(group.manager, "send", send)
    return messages


def test_commands_wait_for_the_flush_and_go_in_one_message(group, canvas, sent):
    canvas.fill_rect(0, 0, 1, 1)
    canvas.fill_rect(1, 1, 1, 1)
    assert sent == []
    group.flush()
    assert sent == [[SWITCH, FILL, FILL]]


def test_the_canvas_is_named_again_after_a_flush(group, canvas, sent):
    canvas.fill_rect(0, 0, 1, 1)
    group.flush()
    canvas.fill_rect(0, 0, 1, 1)
    canvas.fill_rect(0, 0, 1, 1)
    group.flush()
    assert sent == [[SWITCH, FILL], [SWITCH, FILL, FILL]]


def test_other_canvases_stay_out_of_the_group(group, sent):
    other = Canvas()
    other.fill_rect(0, 0, 1, 1)
    group.flush()
    close_all(widget_tree(other))
    assert sent == []


def test_the_browser_is_told_which_manager_draws_on_the_canvas(group, canvas):
    assert f"IPY_MODEL_{group.manager.model_id}" in canvas.get_state().values()
