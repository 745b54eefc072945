"""What antsim adds after a cell: the end of long printing, and a hint for `ant=forager()`."""

import re
import sys
from typing import Any

from antsim.engine.printing import RATION


def hint_for(error: BaseException | None, cell: str) -> str | None:
    missing = re.match(r"(\w+)\(\) missing 1 required positional argument", str(error))
    if isinstance(error, TypeError) and missing:
        name = missing[1]
        if slip := re.search(rf"[(,]\s*(\w+)\s*=\s*{name}\(\s*\)", cell):
            return (
                f"`{name}()` calls the function now, but the world is to call it in every tick. "
                f"Hand it over without brackets: `{slip[1]}={name}`."
            )
    return None


def after_cell(result: Any) -> None:
    RATION.finish()
    if result and (hint := hint_for(result.error_in_exec, result.info.raw_cell)):
        print(hint, file=sys.stderr)


def add_hints() -> None:
    """Does nothing outside IPython."""
    ipython = sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        shell.events.register("post_run_cell", after_cell)
