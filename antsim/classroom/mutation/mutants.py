"""Makes the mutants of a master's solutions, and finds the `# ALLOW` lines that excuse some."""

import ast
import copy
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from antsim.classroom.grading.programs import needed
from antsim.classroom.grading.statements import statements_of
from antsim.classroom.mutation.operators import changes_of
from antsim.classroom.notebooks.labs import Exercise, Lab, exercise_in
from antsim.classroom.notebooks.masters import ALLOW, HELPERS, ONE_LINER, SEED, blocks, read_cells
from antsim.classroom.notebooks.reading import code_of

Steps = tuple[tuple[str, int], ...]  # statements, each with its cell


@dataclass(frozen=True)
class CodeLine:
    cell: int
    number: int
    text: str


@dataclass(frozen=True)
class Mutant:
    line: CodeLine  # the first of the statement that was changed
    label: str
    steps: Steps


@dataclass(frozen=True)
class Allowance:
    line: CodeLine
    pattern: str  # a label, or the start of one before the word "any"

    def covers(self, mutant: Mutant) -> bool:
        start = self.pattern.removesuffix("any")
        is_open = start != self.pattern and mutant.label.startswith(start)
        return self.line == mutant.line and (is_open or mutant.label == self.pattern)


@dataclass(frozen=True)
class Solution:
    exercise: Exercise
    steps: Steps  # all that the answer needs
    mutants: tuple[Mutant, ...]


def code_in(master: Path) -> list[str]:
    cells = (SEED.sub("", cell).strip("\n") for cell in code_of(read_cells(master)))
    return [cell for cell in cells if not cell.startswith(HELPERS)]


def solutions_in(lab: Lab, code: list[str]) -> Iterator[Solution]:
    """A statement that several answers need is mutated for the first of them."""
    checks = {found.name: at for at, cell in enumerate(code) if (found := exercise_in(cell))}
    seen: set[tuple[str, int]] = set()
    for exercise in lab.exercises:
        program = needed(exercise.name, statements_of(code[: checks[exercise.name]]))
        steps = tuple((one.source, one.cell) for one in program)
        mutants = [
            Mutant(line, label, (*steps[:at], (changed, cell), *steps[at + 1 :]))
            for at, (source, cell) in enumerate(steps)
            if (source, cell) not in seen
            for line, label, changed in mutations(source, cell, code[cell])
        ]
        seen.update(steps)
        yield Solution(exercise, steps, tuple(mutants))


def mutations(source: str, cell: int, whole_cell: str) -> Iterator[tuple[CodeLine, str, str]]:
    """A label that occurs again in a statement gets a number, as in `0 -> 1 (2)`."""
    tree, lines = ast.parse(source), solution_lines(whole_cell)
    counts: Counter[tuple[int, str]] = Counter()
    for node, number in nodes_in(tree, lines):
        for label, other in changes_of(node):
            counts[number, label] += 1
            suffix = f" ({counts[number, label]})" if counts[number, label] > 1 else ""
            changed = ast.unparse(copy.deepcopy(tree, {id(node): other}))
            yield CodeLine(cell, number, lines[number]), label + suffix, changed


def nodes_in(node: ast.AST, lines: dict[int, str], first: int = 0) -> Iterator[tuple[ast.AST, int]]:
    """The nodes of the solution, each with the line at which its statement enters the solution."""
    number = getattr(node, "lineno", first)
    if isinstance(node, ast.stmt) or not first or number not in lines:
        first = number if number in lines else 0
    if first:
        yield node, first
    for child in ast.iter_child_nodes(node):
        yield from nodes_in(child, lines, first)


def solution_lines(cell: str) -> dict[int, str]:
    found, start = {}, 1
    for block, lines in blocks(cell):
        for number, line in enumerate(lines, start):
            if block == "SOLUTION" or ONE_LINER.fullmatch(line):
                found[number] = line.strip()
        start += len(lines) + 1  # and the marker that ends the block
    return found


def allowances_in(code: list[str]) -> Iterator[Allowance]:
    """Each is for the next line of code."""
    for cell, source in enumerate(code):
        patterns: list[str] = []
        for number, line in enumerate([*source.split("\n"), "(the end of a cell)"], 1):
            if match := ALLOW.fullmatch(line):
                patterns += match[1].split(",")
            elif line.strip() and not line.lstrip().startswith("#"):
                place = CodeLine(cell, number, line.strip())
                yield from (Allowance(place, pattern.strip()) for pattern in patterns)
                patterns = []
