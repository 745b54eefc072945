"""`antsim present`: a lecture as slides whose code can be edited and run, served by RISE."""

import os
import shutil
import tempfile
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path

from antsim.classroom import Refusal
from antsim.classroom.jupyter import open_lab
from antsim.classroom.lectures.slides import read_lecture
from antsim.classroom.notebooks.labs import as_saved
from antsim.support.files import write_whole
from antsim.view.live.notebook import ON_SLIDES

NO_RISE = (
    "Slides need the optional RISE: `uv sync --extra slides`, or `pip install jupyterlab-rise`."
)
STYLE = Path(__file__).with_name("rise.css")  # RISE looks for it beside the notebook
# Our keys, and no saving: the speaker's window opens the same file, and would conflict.
ADDITIONS = Path(__file__).with_name("jupyter")
# RISE's usual theme would fetch its fonts from the internet.
SETTINGS = {"theme": "serif", "transition": "none", "center": False, "margin": 0}
SETTINGS |= {"slideNumber": "c/t", "controls": False, "auto_select": "none"}


def present(path: Path, port: int | None, browser: bool) -> None:
    """Serve a copy, so that code that is broken on purpose is whole again the next time."""
    notebook = read_lecture(path)
    notebook.metadata.rise = SETTINGS
    if not find_spec("jupyterlab_rise"):
        raise Refusal(NO_RISE)
    os.environ[ON_SLIDES] = "1"
    for name in "JUPYTER_PATH", "JUPYTER_CONFIG_PATH":
        os.environ[name] = os.pathsep.join(filter(None, [os.getenv(name), str(ADDITIONS)]))
    print("Page Down goes on, Shift+Enter runs a cell, and S opens the speaker's notes.")
    print(f"What you type on the slides is not kept. To change the lecture, edit {path}.")
    # The server moves into the folder, and Windows cannot delete a folder that is in use.
    with tempfile.TemporaryDirectory(prefix="antsim-slides-") as folder, chdir(folder):
        copy = Path(folder, f"{path.stem}.ipynb")
        write_whole(copy, as_saved(notebook))
        shutil.copy(STYLE, folder)
        open_lab(copy, port, browser, app="rise")
