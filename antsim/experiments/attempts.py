"""One call of a user's code, and all that came of it. It is the same in every process."""

import contextlib
import io
from dataclasses import dataclass
from typing import Any

from antsim.engine.errors import explain
from antsim.engine.runtime import warm_up
from antsim.experiments.clock import Clock
from antsim.experiments.pickling import TaskCopier
from antsim.support import progress

MAX_PRINTED_CHARACTERS = 1_000  # characters that are kept of each call's output


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    error: str | None = None
    printed: str = ""


class Printout(io.TextIOBase):
    """Keeps the start of what is written to it."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: MAX_PRINTED_CHARACTERS - len(self.text)]
        return len(text)


def attempt(copier: TaskCopier, item: Any, clock: Clock) -> Outcome:
    """Call a fresh copy of the packed function, so that no call can leave traces for the next."""
    printout: Any = Printout()
    silence = progress.SILENT.set(True)
    try:
        warm_up.load_engine()  # before the clock starts
        with contextlib.redirect_stdout(printout), contextlib.redirect_stderr(printout):
            function = copier.fresh()
            value = clock.call(lambda: function(item))
    except (Exception, SystemExit) as error:
        return Outcome(error=explain(error), printed=printout.text)
    finally:
        progress.SILENT.reset(silence)
    return Outcome(value, printed=printout.text)
