"""Tries the course's checks on many answers, in this process. benchmarks/course.py uses it too."""

import ast
import functools
import inspect
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from antsim import Agent, World
from antsim.checks.verdicts import judge
from antsim.classroom.grading.programs import needed
from antsim.classroom.grading.statements import statements_of
from antsim.classroom.mutation.running import check_function, defined
from antsim.classroom.notebooks.labs import find_lab
from antsim.classroom.notebooks.masters import read_cells, read_master
from antsim.classroom.notebooks.reading import code_of

ROOT = Path(__file__).parents[2]
COURSE = ROOT / "course"
MASTERS = sorted(COURSE.glob("*.py"))
HEAD = re.compile(r"# (RIGHT|WRONG) (\w+)(?:, earns ([\d.]+))?(?:: (.+))?")

master_at = functools.cache(read_master)


def master_of_lab(wanted):
    """By the lab's number or name, as on the command line."""
    masters = {master.lab: master for master in map(master_at, MASTERS)}
    return masters[find_lab(list(masters), wanted)]


@dataclass(frozen=True)
class Attempt:
    """A cell of course/answers. A wrong one names words that its feedback must hold."""

    is_right: bool
    name: str
    words: str
    source: str
    earns: str | None = None  # the points of a wrong one, where they matter


def attempts(path):
    file = COURSE / "answers" / path.name
    cells = code_of(read_cells(file)) if file.exists() else []
    heads = [HEAD.match(cell) for cell in cells]
    assert all(heads), f"Each cell of {file.name} starts with `# RIGHT name` or `# WRONG name: ...`"
    return [Attempt(head[1] == "RIGHT", head[2], head[4], head.string, head[3]) for head in heads]


def lecture_for(path):
    return COURSE / "lectures" / path.name


def defined_by(statements):
    """What these statements make, as the grader runs them."""
    with defined(()) as answers:
        for one in statements:
            answers.run(one.source, one.cell, one.binds)
    return answers


def answer_in(cells, exercise, more=""):
    """The notebook's names at the exercise's check, perhaps after one more cell."""
    code = code_of(cells)
    statements = statements_of([*code[: code.index(exercise.visible)], more])
    return defined_by(needed(exercise.name, statements)).names


def verdict(lab, exercise, names, seed_set=0):
    """Set 0 is what grading does. Each later one has other hidden seeds."""
    hidden_seeds = replace(lab, hidden_seed=lab.hidden_seed + seed_set).hidden_seeds(exercise)
    rounds = [(exercise.visible, range(exercise.trials)), (exercise.hidden, hidden_seeds)]
    for source, seeds in rounds[bool(seed_set) :]:
        found, _ = judge(check_function(source), exercise.name, names, seeds)
        if not found.passed:
            break
    return found


def points_of(lab, exercise, names):
    """A part must hold in both rounds."""
    rounds = {exercise.visible: range(exercise.trials), exercise.hidden: lab.hidden_seeds(exercise)}
    held = set(exercise.parts)
    for source, seeds in rounds.items():
        found, _ = judge(check_function(source), exercise.name, names, seeds, exercise.parts)
        held &= {(part.name, part.points) for part in found.parts if part.held}
    return round(sum(points for _, points in held), 6)


def faults_of_solutions(master, exercise, seed_sets):
    lab, solved = master.lab, answer_in(master.solved, exercise)
    if verdict(lab, exercise, answer_in(lab.cells, exercise)).passed:
        yield "It passes as it is handed out."
    for seed_set in range(seed_sets):
        if not (found := verdict(lab, exercise, solved, seed_set)).passed:
            yield f"The solution fails on seed set {seed_set}: {found}"


def faults_of_attempts(master, exercise, tried, seed_sets):
    tried = [attempt for attempt in tried if attempt.name == exercise.name]
    rights = sum(attempt.is_right for attempt in tried)
    if rights < 1 or len(tried) - rights < 2:
        yield "course/answers needs one more right answer and two wrong ones."
    for attempt in tried:
        names = answer_in(master.solved, exercise, attempt.source)
        if attempt.earns:
            earned = points_of(master.lab, exercise, names)
            if earned != float(attempt.earns):
                yield f"{attempt.source}\nearns {earned}"
        for seed_set in range(seed_sets if attempt.is_right else 1):
            found = verdict(master.lab, exercise, names, seed_set)
            if attempt.is_right != found.passed:
                yield f"On seed set {seed_set}:\n{attempt.source}\ngave {found}"
            elif not attempt.is_right and attempt.words not in advice_in(found):
                yield f"Another hint than expected:\n{attempt.source}\ngave {found}"


def advice_in(verdict):
    """The fix for an error is a part of its message."""
    return verdict.hint + (verdict.happened if verdict.outcome == "error" else "")


def examples_in(code):
    """The functions and classes that some cells define, without running anything else."""
    kinds = ast.FunctionDef | ast.ClassDef
    statements = [one for one in statements_of(code) if not (one.acts and "(" in one.source)]
    for at, one in enumerate(statements):
        if one.binds and isinstance(node := ast.parse(one.source).body[0], kinds):
            yield defined_by(needed(node.name, statements[: at + 1])).names.get(node.name)


@functools.cache
def public_examples():
    """All that a student could copy from antsim's models and from its docs."""
    modules = [module for name, module in sys.modules.items() if name.startswith("antsim.models")]
    found = [one for module in modules for one in vars(module).values() if callable(one)]
    found = [one for one in found if str(one.__module__).startswith("antsim.models")]
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        found += examples_in(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
    return list(dict.fromkeys(found))


def shape(answer):
    if inspect.isclass(answer):
        return "world" if issubclass(answer, World) else 1 if issubclass(answer, Agent) else "class"
    return len(inspect.signature(answer).parameters) if inspect.isfunction(answer) else None


def faults_of_examples(master, exercise, examples):
    wanted = shape(answer_in(master.solved, exercise)[exercise.name])
    for example in examples:
        fits = wanted is not None and shape(example) == wanted
        if fits and verdict(master.lab, exercise, {exercise.name: example}).passed:
            yield f"`{example.__name__}` from {example.__module__} passes it."
