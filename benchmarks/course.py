"""Tries every exercise thoroughly: `python -m benchmarks.course [03 04 ...]`.

The solutions and the other right answers must pass on 20 sets of seeds, and wrong answers must get
their hints. Nothing that students are given may pass: no built-in behaviour, and no example from
the docs, the lectures or a handed-out lab.
"""

import signal
import sys
import time
from itertools import chain

from antsim.classroom.notebooks.reading import code_of, read_notebook
from tests.helpers import course

SEED_SETS = 20
PATIENCE = 3  # seconds for an example, where a check takes a fraction of one


def given_examples(paths):
    lectures = map(course.lecture_for, paths)
    notebooks = [read_notebook(path.read_bytes()) for path in lectures if path.exists()]
    notebooks += [course.master_at(path).lab.cells for path in paths]
    return [example for cells in notebooks for example in course.examples_in(code_of(cells))]


def give_up(*_):
    raise TimeoutError


def faults_of_examples(master, exercise, examples):
    """Some examples never end, on purpose or in another lab's world. They do not pass."""
    signal.signal(signal.SIGALRM, give_up)
    for example in examples:
        signal.alarm(PATIENCE)
        yield from course.faults_of_examples(master, exercise, [example])
    signal.alarm(0)


def main() -> None:
    paths = [path for path in course.MASTERS if path.name.startswith(tuple(sys.argv[1:] or [""]))]
    examples = [*course.public_examples(), *given_examples(paths)]
    count = 0
    for path in paths:
        master, tried = course.master_at(path), course.attempts(path)
        for exercise in master.lab.exercises:
            began = time.process_time()
            faults = list(course.faults_of_solutions(master, exercise, SEED_SETS))
            seconds = (time.process_time() - began) / SEED_SETS
            faults += chain(
                course.faults_of_attempts(master, exercise, tried, SEED_SETS),
                faults_of_examples(master, exercise, examples),
            )
            print(f"{path.stem} {exercise.name}: {len(faults)} faults, {seconds:.2f} s a check")
            print(*faults[:4], sep="\n", end="\n" if faults else "", flush=True)
            count += len(faults)
    raise SystemExit(count > 0)


if __name__ == "__main__":
    main()
