"""How much of what students write compiles as written: `python -m benchmarks.compiling [--times]`.

It tries the labs' solutions, their other right answers, and the two files in beginners/.
A behaviour *uses only numbers* unless it, or a function of the notebook that it calls,

- keeps a list, dict or set in a field, or uses antsim's minds, which keep them,
- makes a list, dict or set grow or shrink,
- builds a text, or prints,
- uses a module other than `math` and antsim.

This is told from the source alone. A comprehension, a global counter and a remembered agent
all count as numbers.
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
from types import FunctionType
from typing import Any
from unittest import mock

import antsim
from antsim.checks.verdicts import judge
from antsim.classroom.grading.answers import function_in
from antsim.classroom.grading.statements import statements_of
from antsim.classroom.notebooks.masters import read_cells
from antsim.classroom.notebooks.reading import code_of
from antsim.compiler.frontend.program import Program, declared_parameters
from antsim.compiler.source import codes_in, syntax_of
from antsim.compiler.values import NotCompilable
from antsim.engine.runtime.jobs import Decide, Job
from antsim.engine.world import simulation_of
from antsim.support.authors import is_built_in
from antsim.tournament.reducing import globals_in
from tests.helpers import course

BEGINNERS = Path(__file__).with_name("beginners")
WORLDS = {"ant": "standard", "boid": "boids", "hunter": "hunting"}
AGENTS, TICKS = 500, 30
GROWING = {"append", "extend", "insert", "pop", "remove", "setdefault"}
TEXTS = {"str", "repr", "format", "join"}


@dataclass(frozen=True)
class Finding:
    name: str
    beyond_numbers: str  # why it is left out, or ""
    problem: str  # why it does not compile, or ""


def finding(name: str, jobs: list[Job]) -> Finding:
    """One answer compiles if all its behaviours and rules do."""
    beyond = sorted({reason for job in jobs for reason in beyond_numbers(job)})
    return Finding(name, ", ".join(beyond), next(filter(None, map(problem_of, jobs)), ""))


def problem_of(job: Job) -> str:
    try:
        Program().translate(job.loop, declared_parameters(job.loop), job.is_rule)
    except NotCompilable as problem:
        return f"{problem.reason}: {problem.line}"
    return ""


# What uses only numbers


def named_by(function: FunctionType, cls: type) -> Iterator[Any]:
    """The globals and the members of its agent's class whose names a function holds."""
    yield from map(function.__globals__.get, globals_in(function))
    for code in function.__code__, *codes_in(function.__code__):
        for name in code.co_names:
            for member in (vars(base).get(name) for base in cls.__mro__):
                yield getattr(member, "fget", getattr(member, "__func__", member))


def beyond_numbers(job: Job) -> Iterator[str]:
    layout = job.store.layout
    variant = job.variant if isinstance(job, Decide) else layout.variants[0]
    fields = [field for field in layout.attributes + variant.attributes if field.holds is object]
    kept = {field.name for field in fields if isinstance(field.default, list | dict | set)}
    functions = [job.function]
    for function in functions:
        for thing in named_by(function, variant.cls):
            home = thing.__name__ if inspect.ismodule(thing) else getattr(thing, "__module__", "")
            if str(home).startswith("antsim.minds"):
                yield "minds"
            elif isinstance(thing, FunctionType) and not home.startswith("antsim.engine"):
                functions += [thing] * (thing not in functions)
            elif inspect.ismodule(thing) and home not in ("math", "antsim"):
                yield f"the module {home}"
        if not is_built_in(function):
            yield from beyond_numbers_in(syntax_of(function), kept)


def beyond_numbers_in(tree: ast.AST, kept: set[str]) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=name) if name in kept:
                yield "a kept list or dict"
            case ast.Call(ast.Attribute(attr=name)) if name in GROWING:
                yield "a list that grows"
            case ast.Call(ast.Name("print")):
                yield "print"
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in TEXTS:
                yield "text building"
            case ast.JoinedStr():
                yield "text building"


# Worlds


def role_of(behaviour: Any) -> str:
    """Whom it is for, going by its class or its only required parameter. Or ""."""
    if inspect.isclass(behaviour):
        names = [base.__name__.lower() for base in behaviour.__mro__]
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
            label = f"{path.name[:2]} {exercise.name}"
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
    for cell in cells:
        names = course.defined_by(statements_of([imports, cell])).names
        yield names[ast.parse(cell).body[-1].name]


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


def numeric(findings: list[Finding]) -> list[Finding]:
    return [one for one in findings if not one.beyond_numbers]


def report(title: str, findings: list[Finding]) -> None:
    print(f"\n{title}: {share(numeric(findings))} with only numbers, {share(findings)} in all")
    for one in findings:
        if one.beyond_numbers:
            outcome = "plain Python" if one.problem else "compiles"
            print(f"  left out  {one.name} ({one.beyond_numbers}): {outcome}")
        elif one.problem:
            print(f"  MISS      {one.name}: {one.problem}")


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
