"""The only file that uses private names of ipycanvas, or of any other widget library.

They are why pyproject.toml holds ipycanvas to one minor version. What is assumed of them is
checked in tests/view/test_ipycanvas_adapter.py. surface.js also reads the `canvas` of a canvas's
model in the browser, which tests/browser/test_picture.py checks.
"""

from ipycanvas.canvas import Canvas, _CanvasManager


class CanvasGroup:
    """Canvases whose drawing commands are held back, and then sent in one message.

    ipycanvas's own `hold_canvas` uses one manager for the whole kernel, so a single bad command
    would freeze every view.
    """

    def __init__(self) -> None:
        self.manager = _CanvasManager(caching=True)

    def new_canvas(self) -> Canvas:
        return Canvas(width=1, height=1, _canvas_manager=self.manager)

    def flush(self) -> None:
        self.manager.flush()
        self.manager._current_canvas = None  # a page that was loaded again does not know it
