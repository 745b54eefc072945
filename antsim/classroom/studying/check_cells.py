"""What happens when a check cell runs in a notebook."""

from collections.abc import Callable, Mapping

from antsim.checks import panels
from antsim.checks.verdicts import (
    DEFAULT_SECONDS,
    DEFAULT_TRIALS,
    UNTOUCHED,
    CheckFunction,
    Verdict,
)
from antsim.classroom.notebooks.labs import Cell
from antsim.classroom.studying import kernel
from antsim.classroom.studying.cell_log import LOG, Run
from antsim.classroom.studying.open_lab import (
    VERDICTS,
    SavedLab,
    advice_on,
    lab_with,
    open_lab,
    running_total,
)
from antsim.engine.errors import hides_engine


class NotPassed(AssertionError):
    """Makes the cell fail, which is what nbval counts."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through the check."""
        return [str(self)]


def check(
    name: str,
    points: float = 1,
    trials: int = DEFAULT_TRIALS,
    seconds: float = DEFAULT_SECONDS,
    parts: Mapping[str, float] | None = None,
) -> Callable[[CheckFunction], None]:
    """Judge the notebook's `name` now, by calling the function below for some seeded trials.

    It stops an answer that takes more than `seconds`. The grader also reads `points`. For partial
    credit, `parts` has the points of each `with trial.part(...)` block instead.
    """

    @hides_engine
    def run(function: CheckFunction) -> None:
        from antsim.checks.timing import judge_in_time

        opened, last_run = open_lab(), LOG.runs.get(name)
        lab = lab_with(name, opened)
        if last_run and last_run.is_outdated:
            verdict = failed_cell(last_run.error, opened) if last_run.error else dropped(name)
        elif borrowed := LOG.from_other_labs(name):
            verdict = not_alone(borrowed)
        else:
            verdict = judge_in_time(function, name, trials, seconds, list((parts or {}).items()))
            verdict = in_context(verdict, last_run, lab, opened)
        VERDICTS[name] = verdict
        notes = [*reminder(name, verdict), *([running_total(lab)] if lab else [])]
        kernel.show(panels.as_html(name, verdict, notes), panels.as_text(name, verdict, notes))
        if not (verdict.passed or kernel.is_attended()):
            raise NotPassed(f"The check of `{name}` has not passed yet.")

    return run


def dropped(name: str) -> Verdict:
    return Verdict(
        "unanswered",
        f"A cell that defines `{name}`.",
        "The cell that defined it has been deleted, or no longer does.",
        f"Keep the name `{name}`, and run the cell that holds your answer now.",
    )


def not_alone(borrowed: str) -> Verdict:
    return Verdict(
        "wrong",
        "A graded answer needs no other notebook, since each is handed in alone.",
        f"It needs `{borrowed}`, which comes from `antsim.mine`.",
        "Define all that your answer needs in this notebook.",
    )


def failed_cell(error: str, opened: SavedLab | None) -> Verdict:
    advice = advice_on(error, opened)
    hint = "Your cell failed when it last ran. Mend it and run it, and then run this check again."
    return Verdict("error", "Its cell runs without an error.", error, advice or hint)


def in_context(
    verdict: Verdict, last_run: Run | None, lab: SavedLab | None, opened: SavedLab | None
) -> Verdict:
    """The verdict, in the light of what has happened in the notebook."""
    is_given = last_run and lab and Cell("code", last_run.source).fingerprint in lab.handed_out
    if is_given and not verdict.passed:  # a part that the starter code meets earns nothing yet
        return UNTOUCHED
    if verdict.passed or any(part.held for part in verdict.parts):
        return failed_cell(last_run.error, opened) if last_run and last_run.error else verdict
    if advice := advice_on(verdict.happened, opened):
        return Verdict("waiting", hint=advice)
    return verdict


def reminder(name: str, verdict: Verdict) -> list[str]:
    """The kernel cannot see an edit before its cell is run."""
    if verdict.outcome in ("wrong", "error", "limit"):
        return [f"Have you changed `{name}` since you last ran its cell? Then run that cell first."]
    return []
