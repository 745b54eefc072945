"""Small helpers for ipywidgets."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets

Listener = Callable[..., Callable[..., None]]  # makes an action into a widget's callback


class WidgetBinding:
    """A widget that shows a value, and through which a person changes it."""

    def __init__(self, widget: ipywidgets.ValueWidget, on_change: Callable[[Any], None]) -> None:
        self.widget, self._on_change = widget, on_change
        self._shown = widget.value
        self._showing: list[Any] = []
        widget.observe(self._changed, "value")

    def show(self, value: Any) -> None:
        """Send only a changed value. Sending the old one again would interrupt a slider's drag."""
        if value != self._shown:
            self._shown, self._showing = value, [value]
            self.widget.value = value
            self._showing = []

    def accept(self, value: Any) -> None:
        """This value came from the widget, so it need not go back."""
        self._shown = value

    def _changed(self, change: Any) -> None:
        if change.new not in self._showing:
            self._on_change(change.new)


def widget_tree(widget: ipywidgets.Widget) -> list[ipywidgets.Widget]:
    """A widget with its layout, its style and its children, none of which `close` reaches."""
    parts = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    children = getattr(widget, "children", ())
    return [widget, *parts, *(member for child in children for member in widget_tree(child))]


def close_all(widgets: Iterable[ipywidgets.Widget]) -> None:
    for widget in widgets:
        widget.close()


def refill(box: ipywidgets.Box, children: Iterable[ipywidgets.Widget]) -> None:
    old, box.children = box.children, tuple(children)
    close_all(member for child in old for member in widget_tree(child))


def push_button(label: str, icon: str, tooltip: str, on_click: Callable[..., None]) -> Any:
    button = ipywidgets.Button(description=label, icon=icon, tooltip=tooltip)
    button.on_click(lambda _: on_click())
    return button


def explained(control: ipywidgets.Widget, about: str) -> ipywidgets.Box:
    """A control with its description in sight, since an audience sees no tooltip."""
    text = escape(about.partition("\n\n")[0])
    return box("explained", control, styled(ipywidgets.HTML(text), "meaning"))


def box(style: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    return styled(ipywidgets.VBox(children), style)


def html(style: str) -> Any:
    return styled(ipywidgets.HTML(), style)


def styled(widget: Any, style: str) -> Any:
    return widget.add_class(f"antsim-{style}")


def mark(widget: ipywidgets.DOMWidget, style: str, is_on: object) -> None:
    (widget.add_class if is_on else widget.remove_class)(f"antsim-{style}")


def label_of(name: str) -> str:
    return name.replace("_", " ").strip().capitalize()
