"""Sandkings: four hive minds in a terrarium. See docs/worlds/sandkings.md, which maps the files."""

from antsim.models.sandkings.agents import Enemy, Formation, Maw, Mobile
from antsim.models.sandkings.fighting import Alliance
from antsim.models.sandkings.food import Morsel
from antsim.models.sandkings.terrarium import Deadly, Terrarium

__all__ = ["Alliance", "Deadly", "Enemy", "Formation", "Maw", "Mobile", "Morsel", "Terrarium"]
