"""What happens when a check cell runs in a notebook."""

from collections.abc import Callable
from dataclasses import replace

from antsim.checks import panels
from antsim.checks.verdicts import CheckFunction, Verdict, judge

TRIALS = 3
SECONDS = 10


class NotPassed(AssertionError):
    """Makes the cell fail, which is what nbval counts."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through the check."""
        return [str(self)]


def check(
    name: str, points: float = 1, trials: int = TRIALS, seconds: float = SECONDS
) -> Callable[[CheckFunction], None]:
    """Judge the notebook's `name` now, by calling the function below for some seeded trials.

    The grader also reads `points`, and `seconds` as its limit on CPU time.
    """

    def run(function: CheckFunction) -> None:
        from antsim.checks.pictures import picture_of

        verdict, trial = judge(function, name, function.__globals__, range(trials))
        show(name, replace(verdict, picture=picture_of(trial)))
        if not verdict.passed:
            raise NotPassed(f"The check of `{name}` has not passed yet.")

    return run


def show(name: str, verdict: Verdict) -> None:
    from IPython.display import display

    forms = {
        "text/html": panels.as_html(name, verdict),
        "text/plain": panels.as_text(name, verdict),
    }
    display(forms, raw=True)  # type: ignore[no-untyped-call]
