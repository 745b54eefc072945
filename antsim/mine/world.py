"""An ant world in which the student's functions and classes do the work of antsim's."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle
from typing import Any, ClassVar

import numpy as np

from antsim import Agent, Ant, Beetle, Field, Food, Glow, Hill, parameter, tool
from antsim.mine.senses import as_cells, surroundings, with_parts
from antsim.models.ants.kinds import SETTLERS
from antsim.models.ants.looks import LOOKS
from antsim.models.ants.scenarios import Street

ANT_NAMES = ("explorer", "my_ant", "MyAnt")
PILES = ((0.15, 0.2), (0.85, 0.25), (0.75, 0.85))  # as shares of the width and the height
BEETLES = 4
FAINTEST = 0.001  # less scent than this is gone
WALL = Glow("walls", colours=["#4a4038"], faint=0.3, full=0.6, opacity=1, shine=0, key="Wall")


def stand_still(ant: Ant) -> None:
    pass


class MyWorld(Street):
    """It runs on your code, and each lab adds a part.

    Title: Your own world
    Notice: The lines above the view say which parts are yours, and which are antsim's.
    Try: Change one of your parts. Then run its cell, and the cell with `my_world`.
    """

    size = (90, 60)
    ants = 40
    piles = 0
    pile_size = 100
    ant = stand_still
    headline = ("ants", "beetles", "delivered", "evaporation")
    caption: Any = parameter("with nothing left out", "its title beside another world", fixed=True)

    # By the names of their exercises. antsim does the work of a part that is None, and nobody does
    # that of a part which is not here yet.
    _parts: ClassVar[Mapping[str, Any]] = {}
    _choices: ClassVar[Mapping[str, Any]] = {}

    def without(self, *parts: Any) -> MyWorld:
        """This world from its start, as it was before it had these parts."""
        if unknown := [one for one in parts if not hasattr(one, "__name__")]:
            raise TypeError(f"Give `without` the part itself, with no quotes: not {unknown[0]!r}.")
        names = {"ant" if one.__name__ in ANT_NAMES else one.__name__ for one in parts}
        kept = {name: part for name, part in self._parts.items() if name not in names}
        choices = {name: one for name, one in self._choices.items() if name in MyWorld.parameters}
        caption = "without " + " and ".join(one.__name__ for one in parts)
        return world_with(kept, choices | {"seed": self.seed, "caption": caption})

    def _is_antsims(self, part: str) -> bool:
        return part in self._parts and self._parts[part] is None

    def behaviours(self) -> dict[type[Agent], Any]:
        behaviours = super().behaviours()
        behaviours[Ant] = [with_parts(one, Ant, self._parts) for one in behaviours[Ant]]
        behaviours[Beetle] = with_parts(behaviours[Beetle], Beetle, self._parts)
        return behaviours

    def fields(self) -> dict[str, Field]:
        fields = super().fields()
        fields["trail"] = replace(
            fields["trail"],
            diffusion=self.diffusion if self._is_antsims("spread") else 0,
            evaporation=self.evaporation if self._is_antsims("scent_after") else 0,
        )
        return fields | {"walls": Field()}

    def setup(self) -> None:
        super().setup()
        for ant in self.agents(Ant):  # buckets are no help while all stand on one spot
            ant.move_to((self.random(0, self.width), self.random(0, self.height)))
        if "is_open" in self._parts:
            self._build_walls()
        places = [] if self.piles else [(x * self.width, y * self.height) for x, y in PILES]
        for x, y in places:
            self.add(Food, x=x, y=y, amount=self.pile_size)
        bush = self._parts.get("Bush")
        self._bushes = [bush(x, y, self.pile_size) for x, y in places] if bush else []
        self._place_beetles()

    def _place_beetles(self) -> None:
        """They lurk beside the lines from the hill to the piles, where streets will form."""
        hill = self.agents(Hill)[0]
        for beetle, pile in zip(self.agents(Beetle), cycle(self.agents(Food)), strict=False):
            share = self.random(0.4, 0.7)
            x, y = hill.x + share * (pile.x - hill.x), hill.y + share * (pile.y - hill.y)
            beetle.move_to((x, y + self.random(-3, 3)))

    def _build_walls(self) -> None:
        """They point at the hill, so that an ant which heads straight home gets past them."""
        x, y, long, tall = self.width // 2, self.height // 2, self.width // 4, self.height // 5
        for side in -1, 1:
            self._add_wall(x + side * (self.width // 4) - long // 2, y - 1, long, 2)
            self._add_wall(x - 1, y + side * (self.height // 3) - tall // 2, 2, tall)

    def _add_wall(self, left: int, bottom: int, width: int, height: int) -> None:
        """The student's walls are only paint: nothing but `is_open` keeps an animal out."""
        if self._parts.get("is_open"):
            self._paint(left, bottom, width, height, 1)
        else:
            self.build_wall(left, bottom, np.ones((height, width)))

    def _paint(self, left: int, bottom: int, width: int, height: int, value: int) -> None:
        walls = self.field("walls")[0].copy()
        walls[max(0, bottom) : max(0, bottom + height), max(0, left) : max(0, left + width)] = value
        self.fill("walls", walls)

    @tool(on="drag")
    def draw_walls(self, x: float, y: float) -> None:
        """Drag to draw a wall."""
        self._add_wall(int(x) - 1, int(y) - 1, 3, 3)

    @tool(on="drag")
    def erase_walls(self, x: float, y: float) -> None:
        """Drag to rub out walls."""
        self._paint(int(x) - 3, int(y) - 3, 7, 7, 0)
        super().erase_walls(x, y)

    def update(self) -> None:
        surroundings.cache_clear()  # after a rewind, this tick may be played in another way
        super().update()
        if self._parts.get("spread") or self._parts.get("scent_after"):
            self.fill("trail", np.array([self._aged(layer) for layer in self.field("trail")]))
        for bush in self._bushes:
            bush.grow()
            has_pile = any(food.place == (bush.x, bush.y) for food in self.agents(Food))
            if not has_pile and bush.berries >= self.pile_size:
                self.add(Food, x=bush.x, y=bush.y, amount=bush.pick(self.pile_size))
        if self._is_antsims("Refuge") and self.count(Ant) <= self.ants - SETTLERS:
            self.add(Ant, SETTLERS, x=self.width / 2, y=self.height / 2)
            self.immigrations += 1

    def _aged(self, trail: Any) -> Any:
        scent = as_cells(trail)
        if spread := self._parts.get("spread"):
            scent = spread(scent, self.diffusion)
        if scent_after := self._parts.get("scent_after"):
            share = self.evaporation
            scent = {cell: scent_after(amount, share, 1) for cell, amount in scent.items()}
        trail = self._as_map(scent)
        return np.where((trail < FAINTEST) | (self.field("walls")[0] > 0), 0, trail)

    def _as_map(self, cells: Mapping[tuple[int, int], float]) -> Any:
        """What lies beyond an edge is lost."""
        width, height = self.width, self.height
        values = np.zeros((height, width))
        for (column, row), value in cells.items():
            if 0 <= column < width and 0 <= row < height:
                values[int(row), int(column)] = value
        return values


def world_with(parts: Mapping[str, Any], choices: Mapping[str, Any]) -> MyWorld:
    """The parts decide the defaults, so that Reset and `restarted` keep them."""
    defaults = {"_parts": parts, "_choices": choices, "ant": parts.get("ant", stand_still)}
    # A saved world names its class, and must not open as one with other parts.
    defaults["__qualname__"] = f"MyWorld({', '.join(name for name in parts if parts[name])})"
    bases: tuple[type, ...] = (MyWorld,)
    if parts.get("is_open"):
        defaults["looks"] = replace(LOOKS, glows=[*LOOKS.glows, WALL])
    if "Highwayman" in parts:
        defaults["beetles"] = BEETLES
    if beetle := parts.get("Highwayman"):
        defaults["beetle"] = beetle
    if "Bush" in parts and not parts["Bush"]:
        defaults["piles"] = len(PILES)
    if refuge := parts.get("Refuge"):
        bases = (MyWorld, refuge)
        ants = choices.get("ants", MyWorld.parameters["ants"].default)
        most = getattr(refuge.parameters.get("fewest"), "high", ants)  # the lab's slider has an end
        defaults["fewest"] = int(min(ants, most))
    world: MyWorld = type("MyWorld", bases, defaults)(**{"seed": 1, "compiled": False, **choices})
    return world
