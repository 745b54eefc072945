"""God (section III-A4 of the paper), who drops food and enemies. The lecturer can take over."""

from typing import Any, ClassVar

import numpy as np

from antsim import World, parameter, tool
from antsim.models.sandkings.agents import Enemy, Maw, Mobile
from antsim.models.sandkings.enemies import ENEMY_ODDS, FRIENDLY, Bestiary, girth, grown
from antsim.models.sandkings.food import FOOD_ODDS, Morsel, recipe
from antsim.models.sandkings.looks import Flash

SANCTUARY = 10  # cells round each Maw in which God drops no enemy, as in the authors' program
LIGHTNING = 2  # cells round the pointer; ours


class God(World):
    bestiary: ClassVar[Bestiary] = FRIENDLY

    # Both chances are the paper's.
    food_chance: float = parameter(0.33, "of new food, every 20 ticks", 0, 1)
    enemy_chance: float = parameter(0.1, "of a new enemy, every 20 ticks", 0, 1)

    food_dropped: int = 0
    enemies_spawned: int = 0

    def _play_god(self) -> None:
        if self.random() < self.food_chance:
            self.put_food(self._draw(FOOD_ODDS))
        if self.random() < self.enemy_chance:
            self.put_enemy(self._draw(ENEMY_ODDS), *self._far_from_maws())

    def _draw(self, odds: dict[str, int]) -> str:
        lots = [name for name, count in odds.items() for _ in range(count)]
        return lots[int(self.random(0, len(lots)))]

    def _far_from_maws(self) -> tuple[int, int]:
        while True:
            x, y = int(self.random(0, self.width)), int(self.random(0, self.height))
            if (self._distances(Maw, x, y) > SANCTUARY).all():
                return x, y

    def _distances(self, kind: Any, x: float, y: float) -> Any:
        return np.maximum(abs(self.column(kind, "x") - x), abs(self.column(kind, "y") - y))

    def put_food(self, name: str, **place: Any) -> None:
        """Drop one food at `x` and `y`, or anywhere."""
        self.add(Morsel, **recipe(name) | place)
        self.food_dropped += 1

    def put_enemy(self, name: str, x: float, y: float) -> None:
        """Drop one enemy. The later it comes, the stronger it is."""
        attack, health, steaks = grown(*self.bestiary[name], self.tick)
        body: dict[str, Any] = {"name": name, f"_{name}": True, "radius": girth(health)}
        self.add(Enemy, x=x, y=y, attack=attack, health=health, steaks=steaks, **body)
        self.enemies_spawned += 1

    @tool
    def drop_cabbage(self, x: float, y: float) -> None:
        """Drop 10 calories that one mobile can carry."""
        self.put_food("cabbage", x=x, y=y)

    @tool
    def drop_pizza(self, x: float, y: float) -> None:
        """Drop 100 calories that take seven mobiles to carry."""
        self.put_food("pizza", x=x, y=y)

    @tool
    def drop_spider(self, x: float, y: float) -> None:
        """Drop the weakest enemy."""
        self.put_enemy("spider", x, y)

    @tool
    def drop_scorpion(self, x: float, y: float) -> None:
        """Drop an enemy that takes a large formation."""
        self.put_enemy("scorpion", x, y)

    @tool
    def drop_snake(self, x: float, y: float) -> None:
        """Drop an enemy that takes a whole tribe, or an alliance."""
        self.put_enemy("snake", x, y)

    @tool
    def lightning(self, x: float, y: float) -> None:
        """Kill the mobiles and enemies within two cells, in the next tick."""
        self.add(Flash, x=x, y=y, radius=LIGHTNING + 0.5)
        for kind in Mobile, Enemy:
            is_hit = self._distances(kind, int(x), int(y)) <= LIGHTNING
            self.assign(kind, "health", np.where(is_hit, 0, self.column(kind, "health")))
