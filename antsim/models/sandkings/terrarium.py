"""The terrarium (sections III-B and V of the paper): its two data sets, and what is measured."""

from collections.abc import Mapping
from typing import Any

from antsim import Agent, Chart, parameter
from antsim.modelling import one_for_each
from antsim.models.sandkings.agents import PURPOSES, Enemy, Formation, Gravestone, Maw, Mobile
from antsim.models.sandkings.enemies import DEADLY
from antsim.models.sandkings.fighting import SIGHT, TRIBES, Alliance
from antsim.models.sandkings.food import Morsel
from antsim.models.sandkings.god import God
from antsim.models.sandkings.life import TURN
from antsim.models.sandkings.looks import COLOURS, LINES, LOOKS, Flash, Rock
from antsim.models.sandkings.maws import reign
from antsim.models.sandkings.mobiles import serve
from antsim.models.sandkings.parties import lead

INSET = 5  # cells from each Maw to the glass; from the authors' program
SMALLEST = 35  # so that there is a place for enemies between the Maws
ROCKS = 14
RECORD = ("lost", "peak", "meat", "non_meat")
TOTALS = (
    *("food_dropped", "enemies_spawned", "enemies_killed", "alliances", "death_tick"),
    *("refusals", "wasting"),
    *("maws_starved", "maws_mauled", "maws_slain", "cannibal_calories", *RECORD, *PURPOSES),
)
NO_WINNER = {f"winner_{name}": 0 for name in (*RECORD, *PURPOSES)}


class Terrarium(God, name="sandkings-friendly"):
    """Four queens, the Maws, send their workers, the mobiles, to feed and fight until one is left.

    Title: Sandkings in plenty
    Notice: Food lies untouched until a scout has walked home with the news.
    Notice: Allies stop short of their target and wait for each other.
    Notice: The tribe that eats a Maw grows, and usually comes for the next one.
    Try: Drop pizza where two tribes' scouts will both find it.
    Try: Drop a snake beside a small tribe. Who comes to help, and does Wage change that?
    Try: Switch Raids off. What ends a run now?
    """

    kinds = (Alliance, Maw, Formation, Mobile, Enemy, Morsel, Gravestone, Rock, Flash)
    size, cells, looks = 50, True, LOOKS
    pace = 30
    tribes = len(TRIBES)
    headline = ("maws", "mobiles", "enemies", "food_chance", "enemy_chance")
    charts = (
        Chart(*TRIBES, title="Mobiles", colours=LINES),
        Chart(*(f"{tribe}_store" for tribe in TRIBES), title="Calories in store", colours=LINES),
    )

    maw: Any = parameter(reign, "the policy of every Maw, or a list of four")
    mobile: Any = parameter(
        serve, "the behaviour of every mobile, or a list with one for each tribe"
    )
    # Ours
    caution: float = parameter(
        1.25, "raiders that a Maw sends for each defender", 0, 1000, slider=(0.2, 4)
    )
    wage: float = parameter(
        0.2, "calories that an ally wants for each cell of its way", 0, slider=(0, 1)
    )
    call: int = parameter(22, "cells from which a Maw calls up mobiles", 0, slider=(5, 50))
    roaming: int = parameter(
        20, "cells from home at which mobiles begin to turn back", 0, slider=(5, 50)
    )
    lure: int = parameter(4, "cells from which a Maw draws an enemy", 0, SIGHT)
    memory: int = parameter(
        400, "ticks until Maws and mobiles forget a fact", TURN, slider=(50, 2000)
    )
    raids: bool = parameter(True, "whether Maws attack each other for food")

    enemies_killed: int = 0
    alliances: int = 0
    refusals: int = 0  # of food
    wasting: int = 0  # ticks that Maws have spent losing health to hunger
    maws_starved: int = 0
    maws_mauled: int = 0  # killed by an enemy
    maws_slain: int = 0  # killed by another tribe
    eaten_tribes: int = 0  # the set of those slain Maws that another has eaten of
    cannibal_calories: int = 0
    # Sums over the four tribes, for Tables VII to XI
    death_tick: int = 0
    lost: int = 0
    peak: int = 0
    meat: int = 0
    non_meat: int = 0
    fetch: int = 0
    hunt: int = 0
    defend: int = 0
    raid: int = 0
    war: int = 0

    def behaviours(self) -> Mapping[type[Agent], Any]:
        return {
            Maw: one_for_each(self, "maw", "tribes"),
            Mobile: one_for_each(self, "mobile", "tribes"),
            Formation: lead,
        }

    def setup(self) -> None:
        if min(self.width, self.height) < SMALLEST:
            raise ValueError(f"Each side of the terrarium must be {SMALLEST} cells or more.")
        right, top = self.width - 1 - INSET, self.height - 1 - INSET
        for tribe, (x, y) in enumerate(
            [(INSET, top), (right, top), (right, INSET), (INSET, INSET)]
        ):
            self.add(Maw, behaviour=tribe, tribe=tribe, x=x, y=y)
        maws = self.agents(Maw)
        for maw in maws:
            maw._others = tuple(other for other in maws if other != maw)
        self.add(Rock, ROCKS, radius=[self.random(0.8, 2.2) for _ in range(ROCKS)])

    def update(self) -> None:
        if self.tick % TURN == TURN - 1:
            self._play_god()

    def finished(self) -> bool:
        return self.count(Maw) <= 1

    def measures(self) -> dict[str, float]:
        counts = {
            "maws": self.count(Maw),
            "mobiles": self.count(Mobile),
            "enemies": self.count(Enemy),
        }
        totals = {name: getattr(self, name) for name in TOTALS}
        cannibalism = {"maws_eaten": self.eaten_tribes.bit_count()}
        return counts | self._tribe_measures() | totals | cannibalism | self._winners_record()

    def _tribe_measures(self) -> dict[str, float]:
        numbers: dict[str, float] = dict(NO_TRIBES)
        columns = (self.column(Maw, name).tolist() for name in ("tribe", "mobiles", "store"))
        for tribe, mobiles, store in zip(*columns, strict=True):
            numbers[TRIBES[tribe]], numbers[f"{TRIBES[tribe]}_store"] = mobiles, store
        return numbers

    def _winners_record(self) -> dict[str, int]:
        if self.count(Maw) != 1:
            return NO_WINNER
        [maw] = self.agents(Maw)
        record = [getattr(maw, name) for name in RECORD] + [*map(maw._sent.count, PURPOSES)]
        return dict(zip(NO_WINNER, record, strict=True))

    def legend(self) -> list[tuple[Any, ...]]:
        maws = sorted(self.agents(Maw), key=lambda maw: maw.tribe)
        return [
            ("", "", "Mobiles", "Calories stored"),
            *(
                (COLOURS[maw.tribe], name_of(maw.tribe), maw.mobiles, round(maw.store))
                for maw in maws
            ),
            *((COLOURS[grave.tribe], epitaph(grave)) for grave in self._graves()),
            ("", "Teams sent for heavy food", self.fetch),
            ("", "Teams sent to fight", self.hunt + self.defend + self.raid + self.war),
            ("", "Enemy animals killed", self.enemies_killed),
            ("", "Mobiles dead", self.lost),
            ("", "Enemy animals about now", self.count(Enemy)),
            ("", "Food about now", self.count(Morsel)),
        ]

    def _graves(self) -> list[Gravestone]:
        return sorted(self.agents(Gravestone), key=lambda grave: (grave.died, grave.tribe))

    def ending(self) -> str:
        winners = [triumph(maw) for maw in self.agents(Maw)] or ["No Maw is left alive"]
        totals = (
            f"Alliances: {self.alliances}. Enemies killed: {self.enemies_killed}. "
            f"Maws eaten: {self.eaten_tribes.bit_count()}."
        )
        return "\n".join([*winners, "", *map(epitaph, self._graves()), "", totals])


NO_TRIBES = dict.fromkeys([*TRIBES, *(f"{tribe}_store" for tribe in TRIBES)], 0)


class Deadly(Terrarium, name="sandkings-deadly"):
    """Four queens (Maws) and their workers (mobiles) face hunger and dangerous animals.

    Title: Sandkings in hard times
    Notice: The tribes stay small, and ally more often than in plenty.
    Notice: Enemies kill more Maws here than other tribes do.
    Try: Feed one tribe with cabbages. Does it win?
    Try: Strike an enemy with lightning just before it reaches a Maw.
    """

    bestiary = DEADLY
    food_chance = 0.1


def name_of(tribe: int) -> str:
    return TRIBES[tribe].capitalize()


def triumph(maw: Maw) -> str:
    tribe = f"Her mobiles: {maw.mobiles} alive, {maw.lost} lost"
    return f"The {maw.name} is the last one alive\n{tribe}"


def epitaph(grave: Gravestone) -> str:
    if grave.cause == "slain":
        fate = f"was slain by {name_of(grave.killer)}"
    else:
        fate = "was killed by an enemy" if grave.cause == "mauled" else "starved"
    return f"{name_of(grave.tribe)} {fate} in tick {grave.died:,}"
