"""Hands compiled code to another world, since translating it again takes as long as a short run.

There is one rule: a job gets the code of another if everything that the translation read is the
same for both. Globals and class constants need no test here, because every job checks them before
it runs. What remains is the job itself, and the classes of agents that its code looks for.
"""

from typing import Any

from antsim.compiler.records import stored_fields
from antsim.engine.runtime.jobs import Decide, Job, Settle
from antsim.engine.runtime.ordered_turns import TakeTurns
from antsim.engine.storage.agent_store import AgentQuery


class SavedCode:
    """The code of some jobs. Save it before their world is given new classes."""

    def __init__(self, jobs: list[Job]) -> None:
        self.jobs = {signature_of(job): job for job in jobs}

    def hand_to(self, jobs: list[Job]) -> None:
        """Give each of these jobs the saved code that fits it, if there is any."""
        for job in jobs:
            old = self.jobs.get(signature_of(job))
            if old and finds_the_same_agents(old, job):
                job.program, job.problem = old.program, old.problem
                job.future, job.step.loop = old.future, old.step.loop
                job.python_calls = old.python_calls  # many short runs are worth compiling too


def signature_of(job: Job) -> tuple[object, ...]:
    """What every translation builds in. The values of parameters are read from memory."""
    state, kind = job.state, job.store.layout.kind
    role: object = None
    if isinstance(job, Decide):
        role = job.variant.cls  # two classes can inherit the same `step`
    elif isinstance(job, TakeTurns):
        role = tuple((store.layout.kind, one.cls, id(one.step)) for store, one in job.acting)
    elif isinstance(job, Settle):
        role = job.request.bit, job.targets and job.targets.layout.kind
    parameters = tuple(stored_fields(type(state.numbers)).items())
    world = parameters, tuple(state.field_numbers), tuple(one.is_double for one in state.grids)
    dynamic = tuple(
        filter(None, (one.layout.dynamic + one.layout.object_words for one in state.stores))
    )
    layouts = [store.layout for store in state.stores]  # their `__init__` is a part of `spawn`
    starting = [(n, one.variants[n].cls) for one in layouts for n in one.starting_as_rule]
    is_ordered = state.order != "together", *starting
    return type(job), id(job.function), job.may_compile, kind, role, world, dynamic, is_ordered


def finds_the_same_agents(old: Job, new: Job) -> bool:
    """The compiler notes each constant that it reads, so this compares exactly those."""
    if not old.program:
        return True
    table = new.state.queries
    return all(
        owner.cls in table and meaning_of(owner, name) == meaning_of(table[owner.cls], name)
        for owner, name in old.program.constants_read
        if isinstance(owner, AgentQuery)
    )


def meaning_of(query: AgentQuery, name: str) -> Any:
    """Each world makes its own proxy classes, so they are compared by what they stand for."""
    if name == "seen":
        return {proxy.__bases__[-1] for proxy in query.seen._variants_}
    if name == "ruled":
        return {proxy.__bases__[-1] for proxy in getattr(query.ruled, "_variants_", [query.ruled])}
    return getattr(query, name)
