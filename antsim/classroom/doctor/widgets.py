"""Whether JupyterLab has the browser's half of each widget library. A live view needs all."""

import json
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

from jupyter_core.paths import SYSTEM_CONFIG_PATH, jupyter_config_dir

from antsim.classroom.doctor import Fault, shell
from antsim.classroom.jupyter import OWN_FILES_FIRST


@dataclass(frozen=True)
class Extension:
    name: str
    package: str  # that brings it
    series: str  # how the versions begin that suit the library


@dataclass(frozen=True)
class Jupyter:
    label: str
    python: shell.Word
    paths: dict[str, list[str]]  # in the order in which it searches them


def widget_faults() -> Iterator[Fault]:
    for extension in needed_extensions():
        for jupyter in jupyters():
            if fault := wrong_files(jupyter, extension) or switched_off(jupyter, extension):
                yield fault
                break  # the next may well have the same fault


def needed_extensions() -> list[Extension]:
    extensions = [Extension("@jupyter-widgets/jupyterlab-manager", "jupyterlab_widgets", "5.")]
    for package in "ipycanvas", "anywidget":
        major, minor, *_ = metadata.version(package).split(".")
        extensions.append(Extension(package, package, f"{major}.{minor}."))
    return extensions


def jupyters() -> Iterator[Jupyter]:
    """The one that `antsim lab` starts, and the one that `jupyter lab` does."""
    own = shell.run(sys.executable, "-m", "jupyter_core", "--paths", "--json", **OWN_FILES_FIRST)
    yield Jupyter("`antsim lab`", sys.executable, json.loads(own.stdout))
    if command := shutil.which("jupyter"):
        other, folder = shell.run(command, "--paths", "--json"), Path(command).resolve().parent
        python = shutil.which("python", path=folder) or shutil.which("python", path=folder.parent)
        if other.returncode == 0:
            yield Jupyter(command, python or "python3", json.loads(other.stdout))


def wrong_files(jupyter: Jupyter, extension: Extension) -> Fault | None:
    places = [Path(path, "labextensions", extension.name) for path in jupyter.paths["data"]]
    versions = {
        place: str(version)
        for place in places
        if (version := json_in(place / "package.json").get("version"))
    }
    suits = [version.startswith(extension.series) for version in versions.values()]
    if suits and suits[0]:
        return None
    cause = f"{jupyter.label} cannot show worlds: its extension {extension.name} is "
    if not versions:
        cause += "missing."
    else:
        first = next(iter(versions))
        cause += f"version {versions[first]}, and must be {extension.series}x."
        if any(suits):
            aside = first.parents[len(Path(extension.name).parts)] / f"old-{first.name}"
            cure = "It hides the right one. Move it away, and start JupyterLab again:"
            return Fault(cause, cure, (shell.move(first, aside),))
    wanted = f"{extension.package}=={metadata.version(extension.package)}"
    command = shell.install(jupyter.python, "--force-reinstall", "--no-deps", wanted)
    return Fault(cause, "Install it, and start JupyterLab again:", (command,))


def switched_off(jupyter: Jupyter, extension: Extension) -> Fault | None:
    for folder in jupyter.paths["config"]:
        disabled = json_in(Path(folder, "labconfig", "page_config.json")).get("disabledExtensions")
        if isinstance(disabled, dict) and extension.name in disabled:
            if not disabled[extension.name]:
                return None
            enable = "jupyterlab.labextensions", "enable", f"--level={level_of(folder)}"
            return Fault(
                f"{jupyter.label} cannot show worlds: its extension {extension.name} is disabled.",
                "Enable it, and start JupyterLab again:",
                (shell.typed(jupyter.python, "-m", *enable, extension.name),),
            )
    return None


def level_of(config: str) -> str:
    if config == jupyter_config_dir():
        return "user"
    return "system" if config in SYSTEM_CONFIG_PATH else "sys_prefix"


def json_in(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
