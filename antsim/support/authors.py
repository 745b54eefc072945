"""Tells the student's code from antsim's and from that of libraries."""

import os
import site
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from types import FrameType
from typing import Any

PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"
LIBRARIES = (
    "<frozen",
    *(str(Path(folder, "_"))[:-1] for folder in site.getsitepackages()),
    *(
        str(Path(folder, "_"))[:-1]
        for folder in (sysconfig.get_path("stdlib"), site.USER_SITE)
        if folder
    ),
)


def author(filename: str, names: Mapping[str, Any]) -> str:
    """Who wrote the code with this file and these globals: antsim, library, check or student."""
    if filename.startswith(PACKAGE) or filename.endswith("contextlib.py"):
        return "antsim"
    if filename.startswith(LIBRARIES) or filename.endswith((".pyx", ".pxi", ".pxd")):
        return "library"
    return "check" if "_is_check" in names else "student"


def author_of(frame: FrameType) -> str:
    return author(frame.f_code.co_filename, frame.f_globals)
