"""What antsim adds to a notebook: hints in tracebacks, and a word on slips that raise no error."""

import contextlib
import functools
import sys
from collections.abc import Callable
from typing import Any

from antsim.engine.errors import tidy
from antsim.engine.slips.silent import slips_in_cell
from antsim.support.output_limits import finish_cell_output


def add_hints() -> None:
    """Does nothing outside IPython, or when it has been called before."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if shell and not hasattr(shell, "_has_hints"):
        shell._has_hints = True
        shell.events.register("post_run_cell", functools.partial(after_cell, shell))
        # IPython has no event between an error and its traceback, and `set_custom_exc` would
        # replace the user's own handler.
        shell.showtraceback = with_hint(shell.showtraceback)
        shell.showsyntaxerror = with_hint(shell.showsyntaxerror)


def with_hint(show: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(show)
    def wrapper(*args: Any, **named: Any) -> None:
        if error := sys.exception():
            tidy(error)
        show(*args, **named)

    return wrapper


def after_cell(shell: Any, result: Any) -> None:
    finish_cell_output()
    if result and result.success:
        with contextlib.suppress(Exception):  # A fault here must not look like the student's.
            for slip in slips_in_cell(shell.transform_cell(result.info.raw_cell), shell.user_ns):
                print(slip, file=sys.stderr)
