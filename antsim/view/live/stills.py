"""The picture that stands in for a live view where there is no kernel to play it."""

from html import escape

from IPython.display import DisplayHandle
from PIL import Image

from antsim.view.live.screen import GOOD, data_url
from antsim.view.live.view import LiveView

# A saved widget cannot fall back on a picture: it shows an error once its kernel is gone. So the
# picture is the next output, and these rules show just one of the two. They replay with it, since
# a reopened notebook has nothing else of antsim. JupyterLab drops them if it does not trust the
# file, but then it leaves out the widget too.
STYLE = """
.antsim-still { display: none; margin: 0; }
.jp-OutputArea-child .antsim-still { display: block; }
.antsim-still figcaption { animation: antsim-appear 0s 1s backwards; }
@keyframes antsim-appear { from { visibility: hidden; } }
.jp-OutputArea-child:has(+ * .antsim-still):not(:has({live})),
.jp-OutputArea-child:has({live}) + :has(.antsim-still) { display: none; }
""".replace("{live}", ".antsim-view:not(.jupyter-widgets-disconnected)")


def picture_of(view: LiveView) -> Image.Image:
    width, height = view.camera.width, view.camera.height
    still = Image.new("RGB", (width * len(view.drawing.scenes), height))
    for index, picture in enumerate(view.drawing.pictures()):
        still.paste(picture, (index * width, 0))
    return still


class Still:
    """An output of its own, which must come right after the view's widget."""

    def __init__(self, view: LiveView) -> None:
        self.view, self.handle = view, DisplayHandle()  # type: ignore[no-untyped-call]
        self.tick = view.player.tick
        self.handle.display(self.bundle(), raw=True)  # type: ignore[no-untyped-call]

    def refresh(self) -> None:
        if self.tick != self.view.player.tick:
            self.tick = self.view.player.tick
            self.handle.update(self.bundle(), raw=True)  # type: ignore[no-untyped-call]

    def bundle(self) -> dict[str, str]:
        what = escape(f"{self.view.player.world.name} at tick {self.tick:,}")
        page = (
            f'<style>{STYLE}</style><figure class="antsim-still">'
            f'<img alt="{what}" src="{data_url(picture_of(self.view), GOOD)}">'
            f"<figcaption>This is a still picture. <b>Run this cell</b> to play it again."
            "</figcaption></figure>"
        )
        return {"text/html": page}
