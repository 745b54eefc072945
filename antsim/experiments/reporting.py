"""What a student is told about a sweep, besides its table."""

import sys
import textwrap
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # importing antsim should not load cloudpickle
    from antsim.experiments.attempts import Outcome

Finished = list[tuple[dict[str, Any], "Outcome"]]  # each run's labels and seed, and what came of it

SHOWN_LINES = 10


def report_output(finished: Finished) -> None:
    if printed := [(run, outcome.printed) for run, outcome in finished if outcome.printed]:
        run, text = printed[0]
        start = "\n".join(text.splitlines()[:SHOWN_LINES])
        print(f"{len(printed):,} of the runs printed something. With {described(run)} it begins:")
        print(textwrap.indent(start, "    "))


def report_errors(finished: Finished) -> None:
    if failed := [(run, outcome.error) for run, outcome in finished if outcome.error]:
        run, error = failed[0]
        warn(
            f"{len(failed):,} of {len(finished):,} runs failed: see the column `error`. "
            f"The first had {described(run)}:\n{textwrap.indent(error, '    ')}"
        )


def described(run: dict[str, Any]) -> str:
    return ", ".join(f"{name}={label}" for name, label in run.items())


def warn(message: str) -> None:
    print(message, file=sys.stderr)  # a warning would be shown only once
