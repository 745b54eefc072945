"""Which answers are the parts of the student's world, and what stands in for a faulty one."""

from collections import defaultdict
from typing import Any

from antsim import Ant
from antsim.engine.errors import hides_engine
from antsim.mine import saved
from antsim.mine.forager import forager
from antsim.mine.saved import Found
from antsim.mine.senses import as_class
from antsim.mine.world import ANT_NAMES, MyWorld, world_with

# For each exercise that is a part: what antsim has in its place.
STAND_INS = {
    "scent_after": "antsim's fading",
    "spread": "antsim's spreading",
    "is_open": "antsim's edges and walls",
    "seen_naively": "antsim's sight",
    "fill_buckets": "antsim's buckets",
    "seen_in_nine": "antsim's buckets",
    "Bush": "antsim's food",
    "Highwayman": "antsim's beetles",
    "Refuge": "antsim's immigration",
}
ANTS = {"02": "my_ant", "03": "my_ant", "04": "my_ant", "05": "MyAnt", "06": "MyAnt", "07": "MyAnt"}
FIRST_CLASS_LAB = "05"

Fallbacks = list[tuple[str, str]]  # each is a problem, and what is used instead


@hides_engine
def my_world(lab: str = "07", *new: Any, checked: bool = True, **parameters: Any) -> MyWorld:
    """Your world as it is saved up to this lab, with any `new` parts of this notebook plugged in.

    A part that is missing or fails its check is replaced by antsim's own. With `checked=False`,
    a wrong part runs anyway. Other keywords are those of `antsim.scenario`.
    """
    lab, plugged = saved.lab_number(lab), {name_of(part): part for part in new}
    answers = {
        name: saved.answer_in(saved.lab_with(name), name, checked)
        for name in STAND_INS
        if "" < saved.lab_with(name) <= lab and name not in [*plugged, "seen_naively"]
    }
    for name, part in plugged.items():
        answers[name] = saved.tried(name, part, f"`{name}`") if checked else Found(part)
    new_ants = [(name, answers.pop(name)) for name in plugged if name in ANT_NAMES]
    parts = {name: answer.value for name, answer in answers.items()}
    fallbacks = [(one.problem, STAND_INS[name]) for name, one in answers.items() if one.problem]
    own = [name for name, one in answers.items() if not one.problem]
    if new_ants or lab > "00":
        name, ant, problems = latest_ant(lab, *new_ants)
        parts["ant"], fallbacks = ant.value, problems + fallbacks
        own = [name, *own] if name else own
    if own:
        print(f"Your own parts: {', '.join(own)}.")
    report(fallbacks)
    return world_with(parts, parameters)


@hides_engine
def ant_from(lab: str) -> Any:
    """Your ant as it is saved up to this lab: a function, or from lab 05 on a class."""
    lab = saved.lab_number(lab)
    _, ant, fallbacks = latest_ant(lab)
    report(fallbacks)
    return as_class(ant.value, Ant) if lab >= FIRST_CLASS_LAB else ant.value


def latest_ant(lab: str, *new: tuple[str, Found]) -> tuple[str, Found, Fallbacks]:
    """The last one that works, with its name, and what was wrong with any others.

    The earliest is loaded first, since each builds on the one before. The explorer of lab 01
    fetches no food, so no later ant falls back on it.
    """
    labs = {"01": "explorer"} if lab == "01" else {n: ANTS[n] for n in ANTS if n <= lab}
    ants = [(f"your ant of lab {n}", name, saved.answer_in(n, name)) for n, name in labs.items()]
    ants += [(f"your `{name}`", name, answer) for name, answer in new]
    title, best_name, best, fallbacks = "antsim's ant", "", Found(forager), []
    for next_title, name, answer in ants:
        if answer.problem:
            fallbacks.append((answer.problem, title))
        else:
            title, best_name, best = next_title, name, answer
    return best_name, best, fallbacks


def name_of(part: Any) -> str:
    name = getattr(part, "__name__", "")
    if name not in STAND_INS and name not in ANT_NAMES:
        names = ", ".join([*ANT_NAMES, *STAND_INS])
        raise ValueError(
            f"{name or part!r} is not a part of your world. Give a function or class without "
            f"brackets or quotes, and with one of these names: {names}."
        )
    return name


def report(fallbacks: Fallbacks) -> None:
    """One sentence for each problem."""
    instead: dict[str, dict[str, None]] = defaultdict(dict)
    for problem, stand_in in fallbacks:
        instead[problem][stand_in] = None
    for problem, stand_ins in instead.items():
        print(f"{problem}, so you get {' and '.join(stand_ins)}.")
