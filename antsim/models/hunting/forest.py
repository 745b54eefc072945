"""What the game and the large forest share: grass, hares and wolves."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from antsim import Agent, Field, World, parameter
from antsim.modelling import MOST_AGENTS, check_room
from antsim.models.hunting.behaviours import grazer, prowler
from antsim.models.hunting.kinds import Animal, Bullet, Fern, Hare, Hunter, Wolf


class Forest(World):
    """Hares eat grass, and wolves eat hares."""

    # Requests are settled in this order, so a bullet comes before a bite.
    kinds = (Hunter, Bullet, Wolf, Hare, Fern)
    cells = True

    # The paper gives none of these numbers, so all are ours. They suit the large forest.
    hare: Any = parameter(grazer, "the behaviour of the hares")
    wolf: Any = parameter(prowler, "the behaviour of the wolves")
    hares: int = parameter(1200, "at the start", 0, MOST_AGENTS, fixed=True)
    wolves: int = parameter(200, "at the start", 0, MOST_AGENTS, fixed=True)
    hare_energy: float = parameter(24, "a full hare's energy", 2, 10_000, slider=(10, 60))
    wolf_energy: float = parameter(12, "a full wolf's energy", 2, 10_000, slider=(8, 80))
    meal: float = parameter(
        5, "the energy that a wolf gains from a hare", 0, 10_000, slider=(2, 20)
    )
    grass: float = parameter(60, "the energy in a cell of grass", 0, 1000, slider=(10, 100))
    regrowth: float = parameter(50, "ticks until eaten grass is back", 1, slider=(20, 200))
    courting: int = parameter(7, "cells that an animal goes for a mate; 0 in the paper", 0, 7)

    wolves_shot: int = 0

    def behaviours(self) -> Mapping[type[Agent], Any]:
        return {Hare: self.hare, Wolf: self.wolf}

    def fields(self) -> dict[str, Field]:
        growth = 1 / self.regrowth
        return {"grass": Field(growth=growth, most=1, walls_absorb=True, outside=0, bits=32)}

    def setup(self) -> None:
        dice = np.random.default_rng(self.seed)
        self.fill("grass", dice.uniform(0, 1, (self.height, self.width)))
        self._release(Hare, self.hares, self.hare_energy, dice)
        self._release(Wolf, self.wolves, self.wolf_energy, dice)

    def _release(self, kind: type[Animal], count: int, full: float, dice: Any) -> None:
        """With unequal energies, or all would turn hungry in the same tick."""
        check_room(self, kind, count)
        energy, heading = dice.uniform(full / 2, full, count), 45 * dice.integers(8, size=count)
        self.add(kind, count, energy=energy, heading=heading)

    def measures(self) -> dict[str, float]:
        return {"hares": self.count(Hare), "wolves": self.count(Wolf)}
