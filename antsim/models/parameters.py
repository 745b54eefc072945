"""What the parameters of several worlds have in common."""

from typing import Any

from antsim import World
from antsim.engine.storage.agent_store import MOST_AGENTS

__all__ = ["MOST_AGENTS", "one_for_each"]


def one_for_each(world: World, name: str, groups: str) -> list[Any]:
    """The behaviours in the parameter `name`: as many as the parameter `groups` says."""
    given, count = getattr(world, name), getattr(world, groups)
    behaviours = list(given) if isinstance(given, list | tuple) else [given] * count
    if len(behaviours) != count:
        raise ValueError(
            f"`{name}` lists {len(behaviours)} behaviours, but `{groups}` is {count}. "
            f"Give one behaviour for all {groups}, or one for each. To compare them in a sweep, "
            f'put them in one pair of brackets: `vary={{"{name}": [first, second]}}`.'
        )
    return behaviours
