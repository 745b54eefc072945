"""Drops native code that a changed global, helper or class has outdated."""

from collections.abc import Sequence

from antsim.compiler.assumptions import Assumptions
from antsim.compiler.frontend.program import Program
from antsim.engine.runtime.jobs import Job
from antsim.engine.storage.world_state import WorldState


class Invalidator:
    """Checks the assumptions of all jobs together, since they have most in common."""

    def __init__(self, state: WorldState, jobs: Sequence[Job]) -> None:
        self.state, self.jobs = state, jobs
        self.programs: list[Program | None] = []
        self.assumptions = Assumptions()
        self.checked_after = -1

    def refresh(self) -> None:
        if self.checked_after == self.state.python_runs:
            return
        if self.programs != [job.program for job in self.jobs] or not self.assumptions.still_hold():
            for job in self.jobs:
                job.refresh()
            self.programs = [job.program for job in self.jobs]
            self.assumptions = Assumptions.of_all(one.assumptions for one in self.programs if one)
        self.checked_after = self.state.python_runs
