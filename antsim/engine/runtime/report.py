"""`world.engine`: what runs compiled, and for everything else the line that prevents it."""

import linecache
from collections.abc import Sequence
from dataclasses import dataclass

from antsim.engine.runtime.jobs import Decide, Job
from antsim.engine.runtime.ordered_turns import TakeTurns
from antsim.engine.storage.layout import Variant
from antsim.support.authors import PACKAGE

MOST_CAUSES = 3


@dataclass(frozen=True)
class Status:
    """One behaviour or rule."""

    name: str
    compiled: bool
    reason: str = ""
    line_number: int = 0
    line: str = ""
    repeated: int = 0  # calls that native code handed back to plain Python
    causes: tuple[tuple[int, str, int], ...] = ()  # the number, text and count of each such line

    def __str__(self) -> str:
        if self.compiled:
            note = (
                f" ({self.repeated:,} calls were repeated in plain Python)" if self.repeated else ""
            )
            lines = (
                f"\n    {count:,} at line {number}: {line}" for number, line, count in self.causes
            )
            return f"{self.name}: compiled{note}{''.join(lines)}"
        where = f"\n    line {self.line_number}: {self.line}" if self.line else ""
        return f"{self.name}: interpreted, because {self.reason}{where}"


class Report:
    """Prints which behaviours and rules run compiled. `all_compiled` says whether all do."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        statuses = {job: status_of(job) for job in jobs}
        self.all_compiled = all(status.compiled for status in statuses.values())
        # The rules of a built-in world are of no interest to whoever writes its behaviours.
        self.shown = [
            statuses[job] for job in jobs if job.is_users or isinstance(job, Decide | TakeTurns)
        ]

    def __repr__(self) -> str:
        return "\n".join(map(str, self.shown))


def name_of(job: Job) -> str:
    if isinstance(job, TakeTurns):
        return ", ".join(turn_name(store.layout.kind, variant) for store, variant in job.acting)
    if isinstance(job, Decide):
        return turn_name(job.store.layout.kind, job.variant)
    return f"{job.store.layout.kind.__name__}.{job.function.__name__}"


def turn_name(kind: type, variant: Variant) -> str:
    name = getattr(variant.step, "__name__", type(variant.step).__name__)
    return f"{variant.cls.__name__}.step" if name == "step" else f"{name} ({kind.__name__})"


def status_of(job: Job) -> Status:
    name = name_of(job)
    problem = job.problem
    if problem is None:
        reason = "" if job.native else "this world runs everything as plain Python"
        causes = tuple(
            (number, linecache.getline(file, number).strip(), count)
            for (file, number), count in job.bails_by_line.most_common(MOST_CAUSES)
        )
        return Status(name, job.native, reason, repeated=job.bails, causes=causes)
    if problem.filename.startswith(PACKAGE) and job.is_users:
        return Status(name, False, problem.reason)
    return Status(name, False, problem.reason, problem.line_number, problem.line)
