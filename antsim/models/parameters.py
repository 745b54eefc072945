"""What the parameters of several worlds have in common."""

from typing import Any

from antsim import Agent, World
from antsim.engine.crowd import MOST_AGENTS

__all__ = ["MOST_AGENTS", "one_for_each", "with_steps"]


def one_for_each(world: World, name: str, groups: str) -> list[Any]:
    """The behaviours in the parameter `name`: as many as the parameter `groups` says."""
    given, count = getattr(world, name), getattr(world, groups)
    behaviours = list(given) if isinstance(given, list | tuple) else [given] * count
    if len(behaviours) != count:
        raise ValueError(
            f"`{name}` lists {len(behaviours)} behaviours, but `{groups}` is {count}. "
            f"Give one behaviour for all {groups}, or one for each."
        )
    return behaviours


def with_steps(kind: type[Agent], *behaviours: Any) -> list[Any]:
    """The behaviours as a list. The bare kind among them would stand still without a word."""
    if kind in behaviours:
        name = kind.__name__
        raise TypeError(f"`{name}` has no `step`. Write `class Mine({name}):` with one.")
    return list(behaviours)
