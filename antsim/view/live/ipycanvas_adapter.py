"""The only file that uses private names of ipycanvas, or of any other widget library.

They are why pyproject.toml holds ipycanvas to one minor version. What is assumed of them is
checked in tests/view/test_ipycanvas_adapter.py.
"""

from ipycanvas.canvas import Canvas, _CanvasManager


class CanvasGroup:
    """Canvases whose drawing commands are held back, and then sent in one message.

    ipycanvas's own `hold_canvas` uses one manager for the whole kernel, so a single bad command
    would freeze every view.
    """

    def __init__(self) -> None:
        self.manager = _CanvasManager(caching=True)

    def new_canvas(self, width: int, height: int, sync_image_data: bool = False) -> Canvas:
        return Canvas(
            width=width,
            height=height,
            sync_image_data=sync_image_data,
            _canvas_manager=self.manager,
        )

    def forget_current_canvas(self) -> None:
        """Make the next command name its canvas, even if the last one went to the same canvas."""
        self.manager._current_canvas = None

    def flush(self) -> None:
        self.manager.flush()
        self.forget_current_canvas()  # a page that was loaded again does not know it
