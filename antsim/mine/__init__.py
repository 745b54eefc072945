"""The student's own world, which grows lab by lab. See docs/students/your-world.md.

saved.py   gets an answer out of a saved notebook, and tries it
parts.py   says which answers are parts, and what stands in for one that does not work
world.py   is the world that runs on them, and senses.py is how its animals see and walk
source.py  joins the ants of all labs into one text; forager.py is the ant to fall back on
"""

from typing import Any

from antsim.mine import saved
from antsim.mine.parts import ant_from, my_world
from antsim.mine.source import bring_my_ant

__all__ = ["ant_from", "bring_my_ant", "my_world"]


def __getattr__(name: str) -> Any:
    """`from antsim.mine import fill_buckets` gives the saved answer to that exercise."""
    if name.startswith("_") or not (lab := saved.lab_with(name)):
        raise AttributeError(f"No lab has an exercise called `{name}`.")
    answer = saved.answer_in(lab, name)
    if answer.problem:
        raise ImportError(f"{answer.problem}, so `{name}` cannot be imported.")
    return answer.value
