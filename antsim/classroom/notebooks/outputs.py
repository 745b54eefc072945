"""What a saved cell shows, as plain text and pictures. Nothing in it can run."""

import base64
import contextlib
import re
from collections.abc import Iterator
from typing import Any

from antsim.classroom.notebooks.labs import FIGURE_PREFIX, Output

PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
MAX_OUTPUT_CHARACTERS = 10_000
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def outputs_of(saved: dict[str, Any]) -> tuple[Output, ...]:
    """A damaged output is left out, since it must not cost the notebook its marks."""
    found = []
    for bundle in bundles_in(saved):
        with contextlib.suppress(ValueError, TypeError, AttributeError):
            found.append(output_of(bundle))
    return tuple(output for output in found if output.data.strip())


def bundles_in(saved: dict[str, Any]) -> Iterator[Any]:
    """Each output, and each picture that was pasted into text, as its data by media type."""
    with contextlib.suppress(TypeError, AttributeError):
        attached = saved.get("attachments", {}).items()
        yield from (data for name, data in attached if not name.startswith(FIGURE_PREFIX))
    with contextlib.suppress(TypeError, AttributeError):
        for one in saved.get("outputs", ()):
            error = f"{one['ename']}: {one.get('evalue')}" if "ename" in one else ""
            yield one.get("data") or {"text/plain": one.get("text", error)}


def output_of(bundle: dict[str, Any]) -> Output:
    if kind := next((kind for kind in PICTURES if kind in bundle), None):
        data = "".join(bundle[kind])
        picture = data.encode() if data.lstrip().startswith("<") else base64.b64decode(data)
        return Output(kind, base64.b64encode(picture).decode())
    text = COLOUR_CODE.sub("", "".join(bundle.get("text/plain", "")))
    if len(text) > MAX_OUTPUT_CHARACTERS:
        half = MAX_OUTPUT_CHARACTERS // 2
        text = f"{text[:half]}\n[The middle is left out.]\n{text[-half:]}"
    return Output("text", text)
