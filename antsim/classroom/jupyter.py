"""Start a Jupyter server that only its owner can reach, and in which `import antsim` works."""

import os
import secrets
import sysconfig
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyterlab.labapp import LabApp
from traitlets import default

USUAL_PORT = 8888
NEWS_PLUGIN = "@jupyterlab/apputils-extension:announcements"
# In a shared installation, an old widget extension in the user's home would hide the right one.
OWN_FILES_FIRST = {"JUPYTER_PREFER_ENV_PATH": "1"}
# Errors name a line, so the editor numbers its lines. A user's own settings go before these.
EDITOR_DEFAULTS = Path(__file__).with_name("jupyter_defaults")
ENCRYPTION = "required"  # or other users of the machine could listen to a kernel


class OwnKernelOnly(KernelSpecManager):
    """Offers only the Python that is running now. An installed `python3` kernel may lack antsim."""

    @default("kernel_dirs")
    def no_folders(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        """antsim is loaded at once, so its hints reach a student who starts in mid-notebook."""
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, "--ext=antsim"]
        return spec


def private_address(usual_port: int, port: int | None) -> dict[str, Any]:
    """Loopback only: exactly `port`, or else the first free one from the usual port."""
    return {
        "ip": "127.0.0.1",
        "port": usual_port if port is None else port,
        "port_retries": 50 if port is None else 0,
    }


def new_token() -> str:
    return os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)


def open_lab(notebook: Path, port: int | None, browser: bool, app: str = "lab/tree") -> None:
    """Serve the notebook's folder until the student presses Ctrl+C."""
    try:
        _serve(notebook.resolve(), port, browser, app)
    except OSError as error:
        raise SystemExit(f"JupyterLab cannot start: {error}\nTry `antsim doctor`.") from None


def _serve(notebook: Path, port: int | None, browser: bool, app: str) -> None:
    token = new_token()
    os.environ.update(OWN_FILES_FIRST)
    config_path = os.getenv("JUPYTER_CONFIG_PATH"), str(EDITOR_DEFAULTS)
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config_path))
    # JupyterLab's terminal starts in this folder and with this PATH, as `antsim check` needs.
    os.chdir(notebook.parent)
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    page = f"{app}/{quote(notebook.name)}"
    # Options given as arguments win over every Jupyter configuration file.
    options: dict[str, Any] = {
        **{f"ServerApp.{name}": value for name, value in private_address(USUAL_PORT, port).items()},
        "ServerApp.identity_provider_class": "jupyter_server.auth.PasswordIdentityProvider",
        "IdentityProvider.token": token,
        "PasswordIdentityProvider.token": token,
        "ServerApp.allow_root": True,  # the only user that many containers have
        "ServerApp.root_dir": notebook.parent,
        "ServerApp.kernel_spec_manager_class": f"{__name__}.{OwnKernelOnly.__name__}",
        "MappingKernelManager.transport_encryption": ENCRYPTION,
        "VoilaConfiguration.file_denylist": ".*",  # or Voilà serves pictures without the token
        "ServerApp.open_browser": browser,
        "LabApp.open_browser": browser,
        "ServerApp.log_level": "ERROR",  # or the address drowns in Jupyter's log
        "LabApp.log_level": "ERROR",
        "LabApp.default_url": f"/{page}",
        "LabApp.extension_manager": "readonly",  # the usual one goes online at every start
    }
    if os.name == "posix":  # where the server prints to no terminal, a login shell would reset PATH
        options["ServerApp.terminado_settings"] = {"shell_command": [os.getenv("SHELL") or "sh"]}
    arguments = [f"--{name}={value}" for name, value in options.items()]
    with warnings.catch_warnings(record=True):  # Jupyter's, about its own deprecated parts
        server = LabApp.initialize_server(arguments)  # type: ignore[no-untyped-call]
    server.web_app.settings["page_config_hook"] = _without_news
    print(f"JupyterLab is at {server.connection_url}{page}?token={quote(token)}")
    print("Keep this window open while you work. To stop, press Ctrl+C twice.", flush=True)
    server.start()


def _without_news(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """Switch off the pop-up about Jupyter news, which would cover part of the first lab."""
    return page | {"disabledExtensions": [*page["disabledExtensions"], NEWS_PLUGIN]}
