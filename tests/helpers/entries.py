"""Notebooks to enter in a tournament. benchmarks/tournament.py uses them too."""

import inspect
import json

from antsim.classroom.grading.statements import statements_of
from antsim.classroom.notebooks import building
from antsim.models.ants import sparring
from tests.helpers import course

LAB = course.COURSE / "12-final-project.py"
IMPORTS = "import math\nimport antsim\nfrom antsim import Ant, Beetle, Food, Hill, Place, request\n"


def build_lab(folder):
    building.write(building.notebooks([course.master_at(LAB)]), folder)
    return folder


def sparring_code(rival, team):
    """A sparring colony, as a team would paste it."""
    source = inspect.getsource(sparring).partition("\nRIVALS")[0]
    base = sparring.RIVALS[rival].__name__
    return f"{source}\nclass Ours({base}):\n    team = {team!r}\n\nfinal_project = Ours\n"


def colony_code(step, members="", before="", team="Us"):
    """A class whose `step` has these lines. Its first line is line 4 of its cell."""
    body = "".join(f"        {line}\n" for line in step.splitlines())
    rest = "".join(f"    {line}\n" for line in members.splitlines())
    cls = f"class Ours(Ant):\n    team = {team!r}\n    def step(self):\n{body}{rest}"
    return [IMPORTS + before, cls, "final_project = Ours"]


def class_from(cells):
    return course.defined_by(statements_of(cells)).names["final_project"]


def hand_in(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    code = [{"cell_type": "code", "source": cell} for cell in cells]
    path.write_text(json.dumps({"cells": code}), "utf-8")
