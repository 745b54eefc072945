"""Tries every exercise thoroughly: `python -m benchmarks.course [03 03b racer ...]`.

On each of 200 sets of seeds, the solutions and the other right answers must pass, and the wrong
answers must fail. Nothing that students are given may pass: no built-in behaviour, and no example
from the docs, the lectures or a handed-out lab.
"""

import argparse
import contextlib
import functools
import gc
import time
from collections import Counter

from antsim.classroom.mutation.report import chosen
from antsim.classroom.notebooks.masters import read_cells
from antsim.classroom.notebooks.reading import code_of
from antsim.engine.runtime.watchdog import Watchdog
from antsim.experiments.batches import call_all
from tests.helpers import course

EXAMPLE_SECONDS = 3  # where a check takes a fraction of one
freeze_heap = functools.cache(gc.freeze)  # each world leaves classes for the collector to find


def answers_to(lab, exercise):
    tried = course.attempts(course.COURSE / f"{lab.name}.py")
    solution = course.Attempt(True, exercise.name, "", "# The solution")
    return [solution, *(attempt for attempt in tried if attempt.name == exercise.name)]


def misjudged_sets(job):
    """The seed sets on which an answer gets the wrong verdict, and the seconds for each set."""
    lab_name, exercise, attempt, seed_sets = job
    master = course.master_of_lab(lab_name)
    names = course.answer_in(master.solved, exercise, attempt.source)
    freeze_heap()
    began = time.process_time()
    verdicts = {at: course.verdict(master.lab, exercise, names, at) for at in range(seed_sets)}
    wrong = {at: one for at, one in verdicts.items() if one.passed != attempt.is_right}
    return wrong, (time.process_time() - began) / seed_sets


def try_answers(lab, exercises, options):
    """For each exercise, its answers with their outcomes. The solution comes first."""
    jobs = [
        (lab.name, exercise, attempt, options.seed_sets)
        for exercise in exercises
        for attempt in answers_to(lab, exercise)
    ]
    outcomes = call_all(misjudged_sets, jobs, workers=options.workers, label=lab.name)
    if len(outcomes) < len(jobs):
        raise SystemExit("Stopped.")
    results = {exercise: [] for exercise in exercises}
    for (_, exercise, attempt, _), outcome in zip(jobs, outcomes.values(), strict=True):
        results[exercise].append((attempt, outcome))
    return results


def count_and_report(results):
    counts = Counter()
    for attempt, outcome in results:
        if outcome.error:
            raise SystemExit(f"{attempt.source}\n{outcome.error}")
        wrong, _ = outcome.value
        counts.update({"right" if attempt.is_right else "wrong": 1, "misjudged": len(wrong)})
        for at, verdict in list(wrong.items())[:1]:
            print(f"{attempt.source}\nOn {len(wrong)} sets, first on set {at}: {verdict}")
    return counts


def given_examples(paths):
    lectures = map(course.lecture_for, paths)
    notebooks = [read_cells(path) for path in lectures if path.exists()]
    notebooks += [course.master_at(path).lab.cells for path in paths]
    return [example for cells in notebooks for example in course.examples_in(code_of(cells))]


def faults_of_examples(master, exercise, examples):
    """Some examples never end, on purpose or in another lab's world. They do not pass."""
    for example in examples:
        faults = course.faults_of_examples(master, exercise, [example])
        with contextlib.suppress(TimeoutError):
            yield from Watchdog(EXAMPLE_SECONDS).call(functools.partial(list, faults))


def summary(counts, seed_sets):
    return (
        f"{counts['right']} right and {counts['wrong']} wrong answers on {seed_sets} seed sets, "
        f"{counts['misjudged']} misjudged, {counts['copied']} examples pass"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="labs or exercises")
    parser.add_argument("--seed-sets", type=int, default=200)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--no-examples", action="store_true")
    options = parser.parse_args()
    labs = list(chosen([course.master_at(path).lab for path in course.MASTERS], options.only))
    paths = [course.COURSE / f"{lab.name}.py" for lab, _ in labs]
    examples = [] if options.no_examples else [*course.public_examples(), *given_examples(paths)]
    total = Counter()
    for lab, names in labs:
        exercises = [one for one in lab.exercises if one.name in names]
        for exercise, results in try_answers(lab, exercises, options).items():
            counts, seconds = count_and_report(results), results[0][1].value[1]
            for fault in faults_of_examples(course.master_of_lab(lab.name), exercise, examples):
                print(fault)
                counts["copied"] += 1
            line = f"{summary(counts, options.seed_sets)}, {seconds:.2f} s a check"
            print(f"{lab.name} {exercise.name}: {line}", flush=True)
            total += counts
    print(f"In all: {summary(total, options.seed_sets)}")
    raise SystemExit(bool(total["misjudged"] or total["copied"]))


if __name__ == "__main__":
    main()
