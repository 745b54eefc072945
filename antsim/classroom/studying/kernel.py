"""What the running kernel knows about its notebook. Outside Jupyter, it knows nothing."""

import os
import sys
from pathlib import Path
from typing import Any

# Shift+Enter scrolls to the next cell before this one has its output, and the page goes on settling
# for a moment. Asking for the active cell keeps it still in Run All, and when a file is opened.
INTO_SIGHT = """<div class="antsim-end"></div><script>
for (const delay of [50, 250, 600]) setTimeout(() => {
  const near = ".jp-Cell.jp-mod-active, .jp-Cell:has(+ .jp-mod-active)";
  const end = document.querySelector(`.jp-Notebook:focus-within :is(${near}) .antsim-end`);
  end?.closest(".jp-Cell-outputWrapper").scrollIntoView({block: "nearest"});
}, delay)</script>"""


def shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def request() -> dict[str, Any]:
    """The message that asked for the running cell."""
    kernel = getattr(shell(), "kernel", None)
    return dict(kernel.get_parent()) if kernel else {}


def is_attended() -> bool:
    """Whether a person runs the cell. nbval and nbconvert say that nobody could answer `input`."""
    return bool(request().get("content", {}).get("allow_stdin"))


def notebook_path() -> Path | None:
    """The notebook's file, as Jupyter's server or VS Code named it when the kernel started."""
    name = os.environ.get("JPY_SESSION_NAME")
    if not (is_attended() and (name := shell().user_ns.get("__vsc_ipynb_file__", name))):
        return None
    if (path := Path(name)).is_file():
        return path
    # It has been renamed, which leaves its time of saving as it was.
    return max(path.parent.glob("*.ipynb"), key=os.path.getmtime, default=None)


def show(html: str, text: str) -> None:
    """Display it below the running cell, and scroll that cell's output into sight."""
    from IPython.display import display

    display({"text/html": html + INTO_SIGHT, "text/plain": text}, raw=True)  # type: ignore[no-untyped-call]
