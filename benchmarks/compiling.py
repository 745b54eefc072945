"""How much of what students write compiles as written: `python -m benchmarks.compiling [--times]`.

It tries the labs' solutions, their other right answers, and the files in beginners/. `--times` also
runs the beginners' behaviours at both speeds, and checks that they end alike.
"""

import ast
import contextlib
import inspect
import io
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

import antsim
from antsim.checks.verdicts import judge
from antsim.classroom.grading.answers import function_in
from antsim.classroom.grading.programs import needed
from antsim.classroom.grading.statements import statements_of
from antsim.classroom.notebooks.masters import read_cells
from antsim.classroom.notebooks.reading import code_of
from antsim.compiler.frontend.program import Program
from antsim.compiler.values import NotCompilable
from antsim.engine.runtime.jobs import Decide, Job
from antsim.engine.world import simulation_of
from antsim.support.authors import is_built_in
from tests.helpers import course

BEGINNERS = Path(__file__).with_name("beginners")
WORLDS = {"ant": "standard", "boid": "boids", "hunter": "hunting"}
AGENTS, TICKS = 500, 30


@dataclass(frozen=True)
class Finding:
    name: str
    problem: str  # why it does not compile, or ""


def finding(name: str, jobs: list[Job]) -> Finding:
    """One answer compiles if all its behaviours and rules do."""
    return Finding(name, next(filter(None, map(problem_of, jobs)), ""))


def problem_of(job: Job) -> str:
    try:
        job.translate(Program())
    except NotCompilable as problem:
        return f"{problem.reason}: {problem.line}"
    return ""


# Worlds


def role_of(behaviour: Any) -> str:
    """Whom it is for, going by its class or its only required parameter. Or ""."""
    if inspect.isclass(behaviour):
        names = [base.__name__.lower() for base in reversed(behaviour.__mro__)]
    else:
        given = inspect.signature(behaviour).parameters.values()
        names = [" ".join(one.name for one in given if one.default is one.empty)]
    return next((name for name in names if name in WORLDS), "")


def world_for(behaviour: Any, **options: Any) -> Any:
    role = role_of(behaviour)
    return antsim.scenario(WORLDS[role], seed=1, **options, **{role: behaviour})


# The course


class Found(BaseException):
    """Ends a check once it has made a world in which the answer acts."""


def own_jobs(world: Any, answer: Any) -> list[Job]:
    def is_own(job: Job) -> bool:
        cls = job.variant.cls if isinstance(job, Decide) else job.store.layout.kind
        is_part = inspect.isclass(answer) and (issubclass(cls, answer) or isinstance(world, answer))
        is_given = is_built_in(job.function) or job.function.__module__ == "check"
        return job.function is answer or (is_part and not is_given)

    return list(filter(is_own, simulation_of(world).tick.jobs))


def jobs_in_check(exercise: Any, names: dict[str, Any]) -> list[Job]:
    """The answer's behaviours and rules, in the first world that its check gives them."""
    make_world = antsim.World.__init__

    def watched(world: Any, *args: Any, **named: Any) -> None:
        make_world(world, *args, **named)
        if jobs := own_jobs(world, names[exercise.name]):
            raise Found(jobs)

    try:
        with mock.patch.object(antsim.World, "__init__", watched):
            judge(function_in(exercise.visible), exercise.name, names, [0])
    except Found as found:
        return found.args[0]
    return []


def jobs_of(exercise: Any, names: dict[str, Any]) -> list[Job]:
    """Some checks call the answer from a behaviour of their own. Then it gets the usual world."""
    answer = names[exercise.name]
    if not callable(answer):
        return []
    jobs = jobs_in_check(exercise, names)
    if not jobs and role_of(answer):
        return own_jobs(world_for(answer, compiled=False), answer)
    return jobs


def in_the_course() -> tuple[list[Finding], list[Finding], list[str]]:
    """The solutions, the other right answers, and the exercises that are no behaviours."""
    solutions, answers, others = [], [], []
    for path in course.MASTERS:
        master, attempts = course.master_at(path), course.attempts(path)
        for exercise in master.lab.exercises:
            label = f"{path.name.partition('-')[0]} {exercise.name}"
            rights = [one.source for one in attempts if one.is_right and one.name == exercise.name]
            for number, source in enumerate(["", *rights]):
                with contextlib.redirect_stdout(io.StringIO()):
                    names = course.answer_in(master.solved, exercise, source)
                jobs = jobs_of(exercise, names)
                if jobs and number:
                    answers.append(finding(f"{label} #{number}", jobs))
                elif jobs:
                    solutions.append(finding(label, jobs))
                elif not number:
                    others.append(label)
                    break
    return solutions, answers, others


# Beginners


def behaviours_in(name: str) -> Iterator[Any]:
    imports, *cells = code_of(read_cells(BEGINNERS / f"{name}.py"))
    for number, cell in enumerate(cells):
        last = ast.parse(cell).body[-1].name
        statements = statements_of([imports, *cells[: number + 1]])
        yield course.defined_by(needed(last, statements)).names[last]


def of_beginners(name: str) -> list[Finding]:
    return [
        finding(behaviour.__name__, own_jobs(world_for(behaviour, compiled=False), behaviour))
        for behaviour in behaviours_in(name)
    ]


def time_turns(behaviour: Any, compiled: bool) -> tuple[float, float, bytes]:
    """Microseconds of a tick for each agent, the share of turns that bailed, and the end."""
    world = world_for(behaviour, compiled=compiled, threads=1, **{f"{role_of(behaviour)}s": AGENTS})
    world.compile()
    world.run(TICKS)  # until they have left their hills
    [job] = own_jobs(world, behaviour)
    began = time.thread_time()
    world.run(TICKS)
    seconds, turns = time.thread_time() - began, TICKS * AGENTS
    end = world.table(job.store.layout.kind)[["x", "y", "heading"]].to_numpy().tobytes()
    return 1e6 * seconds / turns, job.bails / (2 * turns), end


def print_times(name: str) -> None:
    print(
        f"\n{name}.py: µs for each agent in a tick, as plain Python and by default; turns repeated"
    )
    for one, again in zip(behaviours_in(name), behaviours_in(name), strict=True):
        with contextlib.redirect_stdout(io.StringIO()):
            plain, _, expected = time_turns(one, compiled=False)
            fast, repeated, end = time_turns(again, compiled=True)
        assert end == expected, f"{one.__name__} ends differently when it is compiled"
        print(f"  {one.__name__:24}{plain:8.2f}{fast:8.2f}{repeated:8.1%}", flush=True)


# The report


def share(findings: list[Finding]) -> str:
    compiled = sum(not one.problem for one in findings)
    return f"{compiled} of {len(findings)} ({compiled / len(findings):.0%})"


def report(title: str, findings: list[Finding]) -> None:
    print(f"\n{title}: {share(findings)}")
    for one in findings:
        if one.problem:
            print(f"  {one.name}: {one.problem}")


def main() -> None:
    solutions, answers, others = in_the_course()
    print(f"{len(others)} exercises are no behaviour or rule of a world:", ", ".join(others))
    report("Solutions", solutions)
    report("Other right answers", answers)
    for name in sorted(path.stem for path in BEGINNERS.glob("*.py")):
        report(f"Beginners, {name}.py", of_beginners(name))
        if "--times" in sys.argv:
            print_times(name)


if __name__ == "__main__":
    main()
