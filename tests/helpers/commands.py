"""Runs `antsim grade` as an instructor does."""

import csv
import os
import subprocess
import sys

import psutil
import pytest

from antsim.classroom.sandbox.bubblewrap import SANDBOX_VARIABLE, Isolation
from tests.helpers.notebooks import COURSE

EXERCISES = ("spinner", "snacker", "ticks_for")

needs_sandbox = pytest.mark.skipif(
    not os.environ.get("CI") and bool(Isolation().problem()), reason="bubblewrap does not work here"
)


def hand_in(folder, notebooks):
    for name, notebook in notebooks.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.ipynb").write_bytes(bytes(notebook))
    return folder


def arguments(submissions, out, *more):
    words = ["grade", submissions, "--lab", "01", "--course", COURSE, "--out", out, *more]
    return list(map(str, words))


def antsim(*words, **options):
    command = [sys.executable, "-m", "antsim", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, **options)


def grades(out):
    with (out / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def result_of(row):
    return "".join(row[name] for name in EXERCISES) if row["status"] == "graded" else row["status"]


def students_processes(temporary):
    found = psutil.process_iter(["environ"])
    return [
        one
        for one in found
        if (one.info["environ"] or {}).get(SANDBOX_VARIABLE, "").startswith(str(temporary))
    ]
