"""`antsim build --mutate`: tries all mutants, and says which ones the checks let through."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from antsim.classroom import Refusal
from antsim.classroom.mutation.mutants import (
    Allowance,
    Mutant,
    Solution,
    allowances_in,
    code_in,
    solutions_in,
)
from antsim.classroom.mutation.running import MutantRun, failures_before_a_pass
from antsim.classroom.notebooks.labs import Lab, find_lab
from antsim.classroom.notebooks.masters import read_course
from antsim.experiments.batches import call_all

COUNTS = ("made", "caught", "allowed", "surviving", "stale")


def mutate_course(course: Path, only: Sequence[str], seed_sets: int, workers: int | None) -> bool:
    """Whether every mutant is caught or allowed, and every allowance is needed."""
    total: Counter[str] = Counter()
    for lab, names in chosen([master.lab for master in read_course(course)], only):
        code = code_in(course / f"{lab.name}.py")
        solutions = [one for one in solutions_in(lab, code) if one.exercise.name in names]
        allowances = list(allowances_in(code))
        if len(solutions) < len(lab.exercises):
            lines = {mutant.line for one in solutions for mutant in one.mutants}
            allowances = [one for one in allowances if one.line in lines]
        passing = passing_mutants(lab, solutions, seed_sets, workers)
        total += report_on(lab, solutions, passing, allowances)
    print(f"In all: {summary(total)}.")
    return not (total["surviving"] or total["stale"])


def chosen(labs: list[Lab], only: Sequence[str]) -> Iterator[tuple[Lab, set[str]]]:
    """`only` names labs and exercises."""
    exercises = {one.name for lab in labs for one in lab.exercises}
    whole = [find_lab(labs, name) for name in only if name not in exercises] if only else labs
    for lab in labs:
        if names := {one.name for one in lab.exercises if lab in whole or one.name in only}:
            yield lab, names


def passing_mutants(
    lab: Lab, solutions: list[Solution], seed_sets: int, workers: int | None
) -> dict[Mutant, int]:
    """Each with the number of seed sets on which it failed before it passed."""
    mutants = [(solution, mutant) for solution in solutions for mutant in solution.mutants]
    courses = [replace(lab, hidden_seed=number) for number in range(seed_sets)]
    runs = [
        MutantRun(
            one.exercise, one.steps, mutant.steps, [c.hidden_seeds(one.exercise) for c in courses]
        )
        for one, mutant in mutants
    ]
    outcomes = call_all(failures_before_a_pass, runs, workers=workers, label=lab.name)
    if len(outcomes) < len(runs):
        raise KeyboardInterrupt
    for at, outcome in outcomes.items():
        if outcome.error:
            raise Refusal(f"`{runs[at].exercise.name}` cannot be mutated. {outcome.error}")
    return {mutants[at][1]: one.value for at, one in outcomes.items() if one.value is not None}


def report_on(
    lab: Lab, solutions: list[Solution], passing: dict[Mutant, int], allowances: list[Allowance]
) -> Counter[str]:
    total: Counter[str] = Counter()
    for solution in solutions:
        passed = [mutant for mutant in solution.mutants if mutant in passing]
        surviving = [one for one in passed if not any(a.covers(one) for a in allowances)]
        counts = Counter(made=len(solution.mutants), surviving=len(surviving))
        counts.update(caught=counts["made"] - len(passed), allowed=len(passed) - len(surviving))
        print(f"{lab.name} {solution.exercise.name}: {summary(counts)}.")
        for mutant in surviving:
            luck = f", by luck on seed set {passing[mutant] + 1}" if passing[mutant] else ""
            print(f"  `{mutant.line.text}` survives `{mutant.label}`{luck}")
        total += counts
    for one in allowances:
        if not any(map(one.covers, passing)):
            print(f"{lab.name}: `ALLOW {one.pattern}` above `{one.line.text}` is stale.")
            total["stale"] += 1
    return total


def summary(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[word]} {word}" for word in COUNTS if word != "stale" or counts[word])
