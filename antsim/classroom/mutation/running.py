"""Puts an author's own code through a check, in this process and without a sandbox."""

import contextlib
import functools
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from antsim.checks.verdicts import Verdict, judge
from antsim.classroom.grading.answers import Answers, function_in
from antsim.classroom.mutation.mutants import Steps
from antsim.classroom.notebooks.labs import Exercise
from antsim.engine.runtime.watchdog import Watchdog
from antsim.engine.world import SCENARIOS

# A mutant counts as endless once it takes this many times as long as the solution, and a bit more.
SLOWER, SPARE_SECONDS = 5, 0.5


@dataclass(frozen=True)
class MutantRun:
    exercise: Exercise
    solution: Steps
    mutant: Steps
    seed_sets: Sequence[range]


@contextlib.contextmanager
def defined(steps: Steps) -> Iterator[Answers]:
    """Runs the statements as the grader does, and then gives this process its own names back."""
    main, scenarios = sys.modules["__main__"], dict(SCENARIOS)
    try:
        answers = Answers()
        for source, cell in steps:
            answers.run(source, cell, ())
        yield answers
    finally:
        sys.modules["__main__"] = main
        SCENARIOS.clear()
        SCENARIOS.update(scenarios)


check_function = functools.cache(function_in)


def hidden_verdict(exercise: Exercise, steps: Steps, seeds: Iterable[int]) -> Verdict:
    """Without the parts, the check ends at the first miss."""
    with defined(steps) as answers:
        return judge(check_function(exercise.hidden), exercise.name, answers.names, seeds)[0]


@functools.cache
def time_limit(exercise: Exercise, solution: Steps, seeds: range) -> float:
    """Each worker measures it for itself, which also loads all that the check needs."""
    watchdog = Watchdog(exercise.seconds)
    verdict = watchdog.call(lambda: hidden_verdict(exercise, solution, seeds))
    if not verdict.passed:
        raise RuntimeError(f"The solution fails its check. {verdict.expected} {verdict.happened}")
    return min(exercise.seconds, SLOWER * watchdog.seconds + SPARE_SECONDS)


def failures_before_a_pass(run: MutantRun) -> int | None:
    """None if the mutant fails on every set of seeds, or does not end."""
    limit = time_limit(run.exercise, run.solution, run.seed_sets[0])
    with contextlib.suppress(TimeoutError):
        for failures, seeds in enumerate(run.seed_sets):
            verdict = functools.partial(hidden_verdict, run.exercise, run.mutant, seeds)
            if Watchdog(limit).call(verdict).passed:
                return failures
    return None
