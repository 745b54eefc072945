"""Reads a world's story from the docstring of its class."""

import inspect
import re
from itertools import takewhile
from typing import NamedTuple

from antsim.engine.world import SCENARIOS, BaseWorld

OWN_GROUP = "Your worlds"
PART = re.compile(r"^(Title|Group|Goal|Notice|Try):|^\s*$", re.MULTILINE)


class Story(NamedTuple):
    """All of it is plain text, in which `code` stands between backticks."""

    title: str
    sentence: str
    group: str
    goal: str  # only a game has one
    to_notice: list[str]
    to_try: list[str]


def story_of(cls: type[BaseWorld]) -> Story:
    """A class without a docstring tells the story of its base, under its own title.

    One with a docstring inherits only the goal, since it may well behave differently.
    """
    # Of all bases, `World` is the first to have `_reserved`. From there on they tell no story.
    told = list(map(_parts, takewhile(lambda base: "_reserved" not in vars(base), cls.__mro__)))
    own, nearest = next(iter(told), {}), next(filter(None, told), {})
    folder = cls.__module__.split(".")[-2:-1]
    return Story(
        title=own.get("Title", [in_words(cls.name)])[0],
        sentence=nearest.get("", [""])[0],
        group=own.get("Group", [*map(in_words, folder), OWN_GROUP])[0],
        goal=" ".join(next((parts["Goal"] for parts in told if "Goal" in parts), [])),
        to_notice=nearest.get("Notice", []),
        to_try=nearest.get("Try", []),
    )


def scenario_groups() -> dict[str, list[str]]:
    """The names of the scenarios in each group, in the order of their definition."""
    groups: dict[str, list[str]] = {}
    for name, cls in SCENARIOS.items():
        groups.setdefault(story_of(cls).group, []).append(name)
    return groups


def in_words(name: str) -> str:
    """ForestFire, forest-fire and forest_fire all give "Forest fire"."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[-_]", " ", name).split()
    text = " ".join(word if word.isupper() else word.lower() for word in words)
    return text[:1].upper() + text[1:]


def _parts(cls: type) -> dict[str, list[str]]:
    """The texts after each label. Paragraphs without a label are listed under ""."""
    pieces = ["", *PART.split(inspect.cleandoc(cls.__doc__ or ""))]
    parts: dict[str, list[str]] = {}
    for label, piece in zip(pieces[::2], pieces[1::2], strict=True):
        if text := " ".join(piece.split()):
            starts_small = label and text.split()[0].islower()
            parts.setdefault(label or "", []).append(
                text[0].upper() + text[1:] if starts_small else text
            )
    return parts
