"""Which cell gave each name its value, and how that cell's last run ended.

Python keeps an old definition when its cell fails, is emptied or is deleted. The saved notebook
does not, so a check must not pass it.
"""

import re
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from antsim.classroom.notebooks.reading import defined_in
from antsim.engine.errors import explain


@dataclass(frozen=True)
class Run:
    """The last run of the cell that defines a name."""

    cell: str
    source: str
    error: str = ""
    is_outdated: bool = False  # the name's value does not come from this run


class CellLog:
    def __init__(self) -> None:
        self.runs: dict[str, Run] = {}
        self.before: dict[str, int] = {}

    def before_cell(self, names: Mapping[str, Any], deleted_cells: Iterable[str]) -> None:
        self.before = ids_of(names)
        for cell in deleted_cells:
            self.after_cell(names, cell, "", None)

    def after_cell(
        self, names: Mapping[str, Any], cell: str, source: str, error: BaseException | None
    ) -> None:
        fresh = {name for name, _ in ids_of(names).items() - self.before.items()}
        earlier = {name for name, run in self.runs.items() if run.cell == cell}
        message = described(error) if error else ""
        for name in fresh | earlier | (defined_in(source, indented=False) if error else set()):
            is_outdated = name not in fresh and (bool(error) or self.is_dropped(name, source))
            is_harmless = isinstance(error, KeyboardInterrupt) and not is_outdated
            self.runs[name] = Run(cell, source, "" if is_harmless else message, is_outdated)

    def is_dropped(self, name: str, source: str) -> bool:
        """Whether its cell no longer mentions it. One that ran `import *` never did."""
        word, last = re.compile(rf"\b{name}\b"), self.runs[name]
        return not word.search(source) and (last.is_outdated or bool(word.search(last.source)))

    def from_other_labs(self, name: str) -> str:
        """A name that this one needs and that comes from `antsim.mine`, which the grader lacks."""
        from antsim.classroom.grading.programs import reached
        from antsim.classroom.grading.statements import statements_of

        defining = {
            bound: one
            for bound, run in self.runs.items()
            for one in statements_of([run.source])
            if bound in one.binds and bound != "antsim"
        }
        needed = reached([name], {bound: set(one.uses) for bound, one in defining.items()})
        borrowed = (
            one for one in sorted(needed & defining.keys()) if is_mine(one, defining[one].source)
        )
        return next(borrowed, "")


def is_mine(name: str, source: str) -> bool:
    return "antsim.mine" in source or (name == "mine" and "from antsim import" in source)


def ids_of(names: Mapping[str, Any]) -> dict[str, int]:
    """The values themselves would keep a world alive that the cell means to free."""
    return {name: id(value) for name, value in dict(names).items()}


def described(error: BaseException) -> str:
    """Without the frames of IPython, which come before the cell's own."""
    entry = error.__traceback__
    while entry and entry.tb_frame.f_code.co_name != "<module>":
        entry = entry.tb_next
    if isinstance(error, SyntaxError):
        lines = traceback.format_exception_only(error)
        return "".join([f"Line {error.lineno}:\n", *lines[1:]]).rstrip()
    return explain(error.with_traceback(entry))


LOG = CellLog()
