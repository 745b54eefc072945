"""Gets an answer out of the student's saved notebooks, and tries whether it works."""

import contextlib
import functools
import io
import itertools
import linecache
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from antsim.checks.trials import Trial
from antsim.checks.verdicts import DEFAULT_SECONDS, judge
from antsim.classroom import Refusal
from antsim.classroom.grading.answers import function_in
from antsim.classroom.grading.programs import reached, students_statements, uses_in
from antsim.classroom.grading.statements import Statement
from antsim.classroom.notebooks.labs import Lab, find_lab
from antsim.classroom.notebooks.reading import (
    code_of,
    is_unanswered,
    is_untouched,
    labs_in,
    read_notebook,
    which_lab,
)
from antsim.classroom.studying import kernel
from antsim.engine.runtime.warm_up import load_engine
from antsim.engine.runtime.watchdog import Watchdog
from antsim.support.paths import LABS_FOLDER

DEFINING_SECONDS = 5
FAULTS = {"error": "raises an error", "limit": "does not come to an end"}

_numbers = itertools.count(1)
_loading: set[str] = set()


@dataclass(frozen=True)
class Found:
    value: Any = None
    problem: str = ""  # why there is no value, as the first half of a sentence
    statements: tuple[Statement, ...] = ()  # those that define it


@dataclass(frozen=True)
class SavedCopy:
    lab: str = ""  # its number, such as "03b"
    code: tuple[str, ...] = ()
    problem: str = ""


@functools.cache
def course() -> dict[str, Lab]:
    """The labs as they are handed out, by their numbers."""
    return {number_of(lab): lab for lab in labs_in(LABS_FOLDER)}


def number_of(lab: Lab) -> str:
    return lab.name.partition("-")[0]


def lab_number(wanted: object) -> str:
    try:
        return number_of(find_lab(list(course().values()), str(wanted)))
    except Refusal:
        raise ValueError(f'Name a lab first, such as "03". There is no lab {wanted!r}.') from None


def lab_with(exercise: str) -> str:
    having = (lab for lab in course().values() if any(exercise == e.name for e in lab.exercises))
    return next(map(number_of, having), "")


def notebook_of(lab: str) -> SavedCopy:
    """The file with the lab's name. If that holds no work, the newest copy that does."""
    opened = kernel.notebook_path()
    folder = opened.parent if opened else Path.cwd()
    usual = folder / f"{course()[lab].name}.ipynb"
    found = {path: read(path) for path in folder.glob("*.ipynb")}
    started = [path for path, one in found.items() if one.lab == lab and not one.problem]
    if started:
        return found[max(started, key=lambda path: (path == usual, path.stat().st_mtime))]
    if usual in found:
        return SavedCopy(problem=found[usual].problem or f"{usual.name} holds another lab")
    return SavedCopy(problem=f"{usual.name} is not in this folder")


def read(path: Path) -> SavedCopy:
    try:
        about = path.stat()
        return read_version(path, about.st_mtime_ns, about.st_size)
    except (OSError, Refusal):
        return SavedCopy(problem=f"{path.name} cannot be read")


@functools.lru_cache(maxsize=64)
def read_version(path: Path, *_version: int) -> SavedCopy:
    cells = read_notebook(path.read_bytes())
    if not (lab := which_lab(cells, list(course().values()))):
        return SavedCopy()
    if is_untouched(cells, lab):
        return SavedCopy(problem=f"{path.name} has no saved work")
    return SavedCopy(number_of(lab), tuple(code_of(cells)))


def answer_in(lab: str, name: str, checked: bool = True) -> Found:
    """As it is saved now. It is loaded again whenever this or an earlier notebook has changed."""
    if lab not in course():
        return Found(problem=f"This course has no lab {lab}")
    if early := [one for one in _loading if one <= lab]:
        return Found(problem=f"Lab {min(early)} builds on itself or on a later lab")
    notebooks = tuple(notebook_of(other) for other in course() if other <= lab)
    if notebooks[-1].problem:
        return Found(problem=notebooks[-1].problem)
    load_engine()  # before any time starts to count
    _loading.add(lab)
    try:
        return loaded(name, notebooks, checked)
    finally:
        _loading.remove(lab)


@functools.lru_cache(maxsize=64)
def loaded(name: str, notebooks: tuple[SavedCopy, ...], checked: bool) -> Found:
    number, code = notebooks[-1].lab, notebooks[-1].code
    lab, title = course()[number], f"`{name}` in lab {number}"
    statements = definitions_for(name, students_statements(lab, code))
    if not statements or (lab_with(name) and is_unanswered(name, code, lab)):
        return Found(problem=f"{title} has no saved answer")
    try:
        names = Watchdog(DEFINING_SECONDS).call(lambda: run(statements, number))
    except TimeoutError:
        return Found(problem=f"{title} {FAULTS['limit']}")
    if name not in names:
        return Found(problem=f"{title} {FAULTS['error']}")
    answer = tried(name, names[name], title) if checked else Found(names[name])
    return replace(answer, statements=statements)


def definitions_for(name: str, statements: Sequence[Statement]) -> tuple[Statement, ...]:
    """Only what defines the answer and the names that it uses. No view, check or demo is among it.

    A name that a later cell uses for something else keeps the value that it had at the answer.
    """
    last = max((one.cell for one in statements if name in one.binds), default=-1)
    bound = {bound for one in statements if one.cell <= last for bound in one.binds}
    usable = [one for one in statements if one.cell <= last or not one.binds & bound]
    names = reached([name], uses_in(usable)) if last >= 0 else set()
    data = names & {name for one in usable for name in one.data}
    needed = [
        one
        for one in usable
        if one.binds & names
        or (one.acts and one.calls & data)  # such as `SPOTS.append(...)`
        or (one.is_import and one.opaque and names)  # `import *`
    ]
    kept: tuple[Statement, ...] = ()
    for one in reversed(needed):
        if not is_replaced(one, kept):
            kept = (one, *kept)
    return kept


def is_replaced(statement: Statement, later: Sequence[Statement]) -> bool:
    """Whether its one name gets a new value before anything uses it."""
    if len(statement.binds) != 1 or statement.is_import:
        return False
    touching = (one for one in later if statement.binds & (one.binds | one.uses))
    first = next(touching, None)
    return first is not None and not statement.binds & first.uses


def run(statements: Sequence[Statement], lab: str) -> dict[str, Any]:
    """As in Run All, an error does not keep the later definitions from running."""
    names: dict[str, Any] = {"__name__": f"lab{lab}"}
    for one in statements:
        filename = f"<lab {lab}, part {next(_numbers)}>"  # the compiler and tracebacks look it up
        linecache.cache[filename] = (len(one.source), None, one.source.splitlines(True), filename)
        with contextlib.suppress(Exception, SystemExit), contextlib.redirect_stdout(io.StringIO()):
            exec(compile(one.source, filename, "exec", dont_inherit=True), names)
    return names


def tried(name: str, value: Any, title: str) -> Found:
    """An exercise must pass its visible check. An ant has none, and only has to run."""
    check, trials, seconds, parts = ant_runs, 1, float(DEFAULT_SECONDS), ()
    if lab := lab_with(name):
        exercise: Any = next(one for one in course()[lab].exercises if one.name == name)
        check, trials = function_in(exercise.visible), exercise.trials
        seconds, parts = exercise.seconds, exercise.parts
    load_engine()
    try:
        watchdog = Watchdog(seconds)
        verdict, _ = watchdog.call(lambda: judge(check, name, {name: value}, range(trials), parts))
    except TimeoutError:
        return Found(problem=f"{title} {FAULTS['limit']}")
    if verdict.passed:
        return Found(value)
    return Found(problem=f"{title} {FAULTS.get(verdict.outcome, 'does not pass its check yet')}")


def ant_runs(ant: Any, trial: Trial) -> None:
    trial.run(trial.world("first-ant", ant=ant, ants=10, piles=4, beetles=1), 60)
