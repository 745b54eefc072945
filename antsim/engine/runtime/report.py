"""`world.engine`: what runs compiled, and for everything else the line that prevents it."""

from collections.abc import Sequence
from dataclasses import dataclass

from antsim.engine.runtime.jobs import Decide, Job
from antsim.support.authors import PACKAGE


@dataclass(frozen=True)
class Status:
    """One behaviour or rule."""

    name: str
    compiled: bool
    reason: str = ""
    line_number: int = 0
    line: str = ""
    repeated: int = 0  # calls that native code handed back to plain Python

    def __str__(self) -> str:
        if self.compiled:
            note = (
                f" ({self.repeated:,} calls were repeated in plain Python)" if self.repeated else ""
            )
            return f"{self.name}: compiled{note}"
        where = f"\n    line {self.line_number}: {self.line}" if self.line else ""
        return f"{self.name}: interpreted, because {self.reason}{where}"


class Report:
    """Prints which behaviours and rules run compiled. `all_compiled` says whether all do."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        statuses = {job: status_of(job) for job in jobs}
        self.all_compiled = all(status.compiled for status in statuses.values())
        # The rules of a built-in world are of no interest to whoever writes its behaviours.
        self.shown = [statuses[job] for job in jobs if job.is_users or not job.is_rule]

    def __repr__(self) -> str:
        return "\n".join(map(str, self.shown))


def status_of(job: Job) -> Status:
    name = getattr(job.function, "__name__", type(job.function).__name__)
    kind = job.store.layout.kind
    if isinstance(job, Decide) and name != "step":
        name = f"{name} ({kind.__name__})"
    else:
        name = f"{(job.variant.cls if isinstance(job, Decide) else kind).__name__}.{name}"
    problem = job.problem
    if problem is None:
        reason = "" if job.native else "this world runs everything as plain Python"
        return Status(name, job.native, reason, repeated=job.bails)
    if problem.filename.startswith(PACKAGE) and job.is_users:
        return Status(name, False, problem.reason)
    return Status(name, False, problem.reason, problem.line_number, problem.line)
