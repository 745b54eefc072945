"""Sandkings: four hive minds in a terrarium. See docs/worlds/sandkings.md, which maps the files."""

from antsim.models.sandkings.agents import Enemy, Maw, Mobile
from antsim.models.sandkings.food import Morsel
from antsim.models.sandkings.formations import Alliance, Formation
from antsim.models.sandkings.terrarium import Deadly, Terrarium

__all__ = ["Alliance", "Deadly", "Enemy", "Formation", "Maw", "Mobile", "Morsel", "Terrarium"]
