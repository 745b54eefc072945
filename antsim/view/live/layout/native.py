"""The browser's own form controls, as widgets.

In ipywidgets a slider has no label for a screen reader, its box reads "0,05" as 0, and a
dropdown has no groups.
"""

from pathlib import Path

import ipywidgets
import traitlets
from anywidget import AnyWidget

SCRIPTS = {path.stem: path.read_text("utf-8") for path in Path(__file__).parent.glob("*.js")}


class RangeInput(AnyWidget, ipywidgets.ValueWidget):  # type: ignore[misc]
    """A slider with a box to type in. With `stops`, it offers only those (text, value) pairs."""

    _esm = SCRIPTS["range_input"]
    description = traitlets.Unicode().tag(sync=True)
    value = traitlets.Any(0).tag(sync=True)
    min = traitlets.Any(0).tag(sync=True)
    max = traitlets.Any(1).tag(sync=True)
    step = traitlets.Any(1).tag(sync=True)
    is_whole = traitlets.Bool().tag(sync=True)
    stops = traitlets.Any(()).tag(sync=True)


class GroupedSelect(AnyWidget, ipywidgets.ValueWidget):  # type: ignore[misc]
    """A dropdown. Each of its `groups` is a heading and a list of options."""

    _esm = SCRIPTS["grouped_select"]
    description = traitlets.Unicode().tag(sync=True)
    value = traitlets.Unicode().tag(sync=True)
    groups = traitlets.Any(()).tag(sync=True)


class Shortcuts(AnyWidget):  # type: ignore[misc]
    """Shows nothing. It keeps JupyterLab's shortcuts away, and announces the chosen tab."""

    _esm = SCRIPTS["shortcuts"]
