"""`antsim demo`: one live view on a page of its own, served by Voilà."""

import logging
import os
import tempfile
import threading
import webbrowser
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila

from antsim.classroom.compiling_ahead import compile_ahead
from antsim.classroom.jupyter import (
    ENCRYPTION,
    OWN_FILES_FIRST,
    OwnKernelOnly,
    new_token,
    private_address,
)
from antsim.classroom.own_worlds import world_in
from antsim.support.files import write_whole
from antsim.world import scenario

USUAL_PORT = 8866
TEMPLATES = Path(__file__).with_name("demo_page")
CHECK_SECONDS = 5
CHECKS_WITHOUT_PAGE = 4
CELL = """from antsim.classroom.demo import to_show
from antsim.view.live.notebook import show
show(**to_show({name!r}, {seed}), lecture=True)"""


class TidyKernels(AsyncMappingKernelManager):
    """Ends kernels whose page has gone without a word: it crashed, or was left while loading.

    Jupyter's own culling waits for silence, but a view keeps asking for its page.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, cull_idle_timeout=1, cull_interval=CHECK_SECONDS)  # type: ignore[no-untyped-call]
        self._checks_missed: Counter[str] = Counter()

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        kernel = self.kernel_model(kernel_id)  # type: ignore[no-untyped-call]
        # A page connects only after its cell has run, which is slow the first time.
        if kernel["connections"] or kernel["execution_state"] != "idle":
            del self._checks_missed[kernel_id]
            return
        self._checks_missed[kernel_id] += 1
        if self._checks_missed[kernel_id] > CHECKS_WITHOUT_PAGE:
            await self.shutdown_kernel(kernel_id)  # type: ignore[no-untyped-call]


class DemoServer(Voila):  # type: ignore[misc]
    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(TEMPLATES))

    def launch_browser(self) -> None:
        """Voilà calls this once it has a port. Its own version would leave out the token."""
        url = f"{self.connection_url}?token={quote(self.token)}"
        print(f"The demo is at {url}")
        print("F11 gives it the whole screen. To stop, press Ctrl+C here.", flush=True)
        if self.wants_browser:
            _browse(url, Path(self.root_dir))


def is_file(name: str) -> bool:
    return Path(name).suffix.lower() in (".py", ".ipynb")


def to_show(name: str, seed: int | None) -> dict[str, Any]:
    """The arguments of `show`, for a scenario's name or a file's."""
    return world_in(Path(name), seed) if is_file(name) else {"world": scenario(name, seed)}


def open_demo(name: str, seed: int | None, dark: bool, port: int | None, browser: bool) -> None:
    """Serve the page until the lecturer presses Ctrl+C. Each visit gets a kernel of its own."""
    name = os.path.abspath(name) if is_file(name) else name
    compile_ahead("first-ant" if is_file(name) else name)
    world = to_show(name, seed)["world"]  # what is wrong is told here, and not on the projector
    # A new seed would start a file's world again, without what the file has added to it.
    seed = seed if is_file(name) else world.seed
    print(f"Showing {world.name}." if seed is None else f"Showing {world.name} with seed {seed}.")
    os.environ.update(OWN_FILES_FIRST)
    logging.getLogger().setLevel(logging.ERROR)  # or the address drowns in Jupyter's warnings
    with tempfile.TemporaryDirectory(prefix="antsim-demo-") as folder:
        notebook = Path(folder, "antsim.ipynb")
        _write_notebook(notebook, CELL.format(name=name, seed=seed))
        server = DemoServer(config=_settings(notebook, dark, port))
        server.wants_browser = browser
        server.initialize([])
        server.start()


def _write_notebook(path: Path, source: str) -> None:
    v4: Any = nbformat.v4
    write_whole(path, v4.writes(v4.new_notebook(cells=[v4.new_code_cell(source)])).encode())


def _settings(notebook: Path, dark: bool, port: int | None) -> Config:
    server = private_address(USUAL_PORT, port) | {
        "token": new_token(),
        "notebook_path": str(notebook),
        "connection_dir_root": str(notebook.parent),
        "config_file_paths": [],  # Voilà would even run a `voila.py` in the current folder
        "tornado_settings": {"allow_remote_access": False},
        "log_level": "ERROR",
    }
    page = {
        "theme": "dark" if dark else "light",
        "allow_theme_override": "NO",
        "allow_template_override": "NO",
        "extension_denylist": ["jupyterlab-jupytext"],  # it needs JupyterLab
        "show_tracebacks": True,
        "kernel_spec_manager_class": OwnKernelOnly,
        "multi_kernel_manager_class": TidyKernels,
        "prelaunch_hook": _set_xsrf_cookie,
    }
    kernels = {"transport_encryption": ENCRYPTION}
    return Config(Voila=server, VoilaConfiguration=page, MappingKernelManager=kernels)


def _set_xsrf_cookie(request: RequestHandler, **_: object) -> None:
    """Without it the server refuses a closing page's request to end its kernel."""
    request.xsrf_token  # noqa: B018 (reading it sets the cookie)


def _browse(url: str, private_folder: Path) -> None:
    """Go by way of a file, since other users can read the command that starts a browser."""
    page = private_folder / "open.html"
    write_whole(page, f'<meta http-equiv="refresh" content="0;url={url}">'.encode())
    threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
