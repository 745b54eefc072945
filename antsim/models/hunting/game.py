"""The game: keep the hares and yourself alive until the time is up."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

from antsim import Agent, Chart, button, parameter
from antsim.models.hunting.behaviours import autopilot, fly, player
from antsim.models.hunting.forest import Forest
from antsim.models.hunting.kinds import LIVES, Bullet, Fern, Hare, Hunter, Wolf, is_hungry
from antsim.models.hunting.looks import COLOURS, GAME

PER_WOLF, PER_HARE, PER_LIFE = 3, 5, 10  # points, from the paper
FERNS = 22


class Hunting(Forest, name="hunting"):
    """Hungry wolves eat the hares and bite the hunter, who has a rifle and three lives.

    Goal: keep yourself and at least one hare alive until the time is up. Only red, hungry wolves
    can be shot. Shoot when one has a white ring, and step away from one that growls at you.
    Notice: a wolf stays hungry only until it has eaten enough. Amber wolves turn hungry within
    four ticks.
    Notice: a win scores 3 for each wolf shot, 5 for each hare and 10 for each life left.
    Try: beat the autopilot's mean score. Is the difference more than chance?
    Try: how many cartridges is one cell of sight worth?
    """

    size = (15, 15)  # from the paper; the other numbers are ours
    looks = GAME
    pace: ClassVar[float] = 4
    headline = ("time_left", "lives", "hares", "score", "by_hand")
    charts = (Chart("hares", "wolves", title="Animals", colours=COLOURS), Chart("score"))

    hares = 20
    wolves = 3
    hare_energy = 20
    wolf_energy = 40
    meal = 6
    grass = 20
    regrowth = 100
    courting = 1

    hunter: Any = parameter(autopilot, "the hunter's behaviour, unless a person plays")
    bullet: Any = parameter(fly, "the behaviour of the bullets")
    by_hand: bool = parameter(False, "a person plays; any key or button turns this on")
    time_limit: int = parameter(240, "ticks to hold out", 1, fixed=True)
    wolf_wait: int = parameter(15, "ticks until another wolf walks in", 1, slider=(4, 60))
    hunter_sight: int = parameter(5, "cells that the hunter sees", 0, 10_000, slider=(1, 14))
    cartridges: int = parameter(3, "in a loaded rifle", 0, 10_000, slider=(1, 12))
    reload_time: int = parameter(8, "ticks without a shot", 0, 10_000, slider=(0, 30))
    bullet_range: int = parameter(3, "cells that a bullet flies", 1, 10_000, slider=(1, 14))

    # What the keys have asked for since the last tick
    wish_x: int = 0
    wish_y: int = 0
    wish_shot: bool = False
    wish_reload: bool = False

    def behaviours(self) -> Mapping[type[Agent], Any]:
        return {**super().behaviours(), Hunter: [self.hunter, player], Bullet: self.bullet}

    def setup(self) -> None:
        super().setup()
        self.add(Fern, FERNS)
        start = {"x": self.width // 2, "y": self.height // 2, "heading": 90, **self.equipment()}
        self.add(Hunter, 1, int(self.by_hand), cartridges=self.cartridges, **start)

    def equipment(self) -> dict[str, int]:
        return {
            "sight": self.hunter_sight,
            "magazine": self.cartridges,
            "reload_time": self.reload_time,
            "bullet_range": self.bullet_range,
            "by_hand": self.by_hand,
        }

    def update(self) -> None:
        for hunter in self.agents(Hunter):
            if hunter.by_hand or self.by_hand:
                self._aim(hunter)
            if hunter.by_hand:  # otherwise the wishes wait for the person to take over
                self.wish_x = self.wish_y = 0
                self.wish_shot = self.wish_reload = False
            if hunter.by_hand != self.by_hand:
                hunter = self._relieve(hunter)
            for name, value in self.equipment().items():
                setattr(hunter, name, value)
        if (self.tick + 1) % self.wolf_wait == 0:
            self._let_wolf_in()

    def _aim(self, hunter: Hunter) -> None:
        """Mark the wolf that a person's shot would go for, if the bullet gets that far."""
        reach = min(hunter.sight, self.bullet_range)
        target = self.by_hand and hunter.ready and hunter.nearest(Wolf, reach, where=is_hungry)
        for wolf in self.agents(Wolf):
            wolf.in_crosshairs = wolf == target

    def _relieve(self, old: Hunter) -> Hunter:
        """An agent keeps its behaviour for life, so another hunter takes this one's place."""
        new = old.spawn(Hunter, behaviour=int(self.by_hand))
        for name in "heading", "lives", "hurt", "cartridges", "reloading":
            setattr(new, name, getattr(old, name))
        old.die()
        return new

    def _let_wolf_in(self) -> None:
        x, y = self.random(0, self.width), self.random(0, self.height)
        gates = (0, y, 0), (x, 0, 90), (self.width - 1, y, 180), (x, self.height - 1, 270)
        x, y, heading = gates[int(self.random(0, 4))]
        self.add(Wolf, x=x, y=y, heading=heading, energy=0.7 * self.wolf_energy)

    # Keys and buttons. Two arrows within one tick make a diagonal step.

    @property
    def playable(self) -> bool:
        """Whoever brings a hunter of their own wants to watch it."""
        return self.by_hand or self.hunter is autopilot

    @button(key="ArrowLeft", when="playable")
    def left(self) -> None:
        """Walk."""
        self.by_hand, self.wish_x = True, -1

    @button(key="ArrowRight", when="playable")
    def right(self) -> None:
        """Walk."""
        self.by_hand, self.wish_x = True, 1

    @button(key="ArrowUp", when="playable")
    def up(self) -> None:
        """Walk."""
        self.by_hand, self.wish_y = True, 1

    @button(key="ArrowDown", when="playable")
    def down(self) -> None:
        """Walk."""
        self.by_hand, self.wish_y = True, -1

    @button(key=" ", when="playable")
    def shoot(self) -> None:
        """Shoot. The rifle aims itself, and a wolf gets its white ring once it is in range."""
        self.by_hand = self.wish_shot = True

    @button(when="playable")
    def reload(self) -> None:
        """Refill the rifle early. An empty one refills itself."""
        self.by_hand = self.wish_reload = True

    # How the game stands

    @property
    def lives(self) -> int:
        return int(self.column(Hunter, "lives")[0])

    @property
    def lost(self) -> bool:
        return self.lives == 0 or self.count(Hare) == 0

    @property
    def score(self) -> int:
        """The points if the time were up now. A lost game has none."""
        points = PER_WOLF * self.wolves_shot + PER_HARE * self.count(Hare) + PER_LIFE * self.lives
        return 0 if self.lost else points

    def finished(self) -> bool:
        return self.lost or self.tick >= self.time_limit

    def measures(self) -> dict[str, float]:
        return super().measures() | {
            "wolves_shot": self.wolves_shot,
            "lives": self.lives,
            "time_left": max(0, self.time_limit - self.tick),
            "score": self.score,
            "won": int(self.tick >= self.time_limit and not self.lost),
        }

    def legend(self) -> list[tuple[str, ...]]:
        seconds = max(0, self.time_limit - self.tick) / self.pace  # at normal speed
        hunter = self.agents(Hunter)[0]
        rifle = "loading" if hunter.reloading else "▮" * hunter.cartridges
        rows: list[tuple[str, ...]] = [
            ("", "Playing", self._who_plays()),
            ("", "Time left", f"{math.ceil(seconds):,} seconds"),
            ("", "Lives", "♥" * hunter.lives + "♡" * (LIVES - hunter.lives)),
            ("", "Hares alive", f"{self.count(Hare):,}"),
            ("", "Cartridges", rifle),
            ("", "Score", f"{self.score:,}"),
        ]
        rows.append(
            ("", f"The light reaches {self.hunter_sight} cells, a shot {self.bullet_range}.")
        )
        if self.playable and not self.by_hand:
            rows.append(("", "Press an arrow key to take over."))
        return rows

    def _who_plays(self) -> str:
        if self.by_hand:
            return "You"
        return "The autopilot" if self.hunter is autopilot else "Your hunter"

    def ending(self) -> str:
        verdict = f"{self._who_plays()} {'lose' if self.lost else 'win'}{'s' * (not self.by_hand)}"
        if self.lost:
            reason = "the wolves bit three times" if self.lives == 0 else "the last hare is gone"
            return f"{verdict}: {reason}. Score: 0"
        return (
            f"{verdict}! Score: {self.score}\n"
            f"Wolves shot: {self.wolves_shot} x {PER_WOLF}\n"
            f"Hares alive: {self.count(Hare)} x {PER_HARE}\n"
            f"Lives left: {self.lives} x {PER_LIFE}"
        )
