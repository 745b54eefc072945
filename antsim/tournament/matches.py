"""Plays matches between two colonies, and sees to it that a fault costs only its own side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from antsim.engine.observer import Observer
from antsim.engine.runtime.jobs import Decide
from antsim.engine.scheduling.scheduler import Schedule
from antsim.engine.world import simulation_of
from antsim.models.ants.arena import SIDES, Arena
from antsim.support.progress import SILENT, progress
from antsim.tournament.loading import Colony

Pair = tuple[Colony, Colony]
Run = Callable[[Arena, int], object]  # runs or records a world for so many ticks


@dataclass(frozen=True)
class Match:
    """Its pairs are in the order of the two colonies, whichever side they had."""

    seed: int
    swapped: bool
    crumbs: Sequence[int]
    forfeits: Sequence[str] = ("", "")

    @property
    def points(self) -> float:
        """For the first colony: 1, a half or 0."""
        first, second = (
            [not violation for violation in self.forfeits] if any(self.forfeits) else self.crumbs
        )
        return 0.5 if first == second else float(first > second)

    def turned(self) -> "Match":
        """The same match, with the other colony as the first."""
        return Match(self.seed, not self.swapped, self.crumbs[::-1], self.forfeits[::-1])


class Forfeit(Exception):
    """Its arguments are the colony's place in the pair, and the reason."""


def play(
    pair: Pair, seeds: Sequence[int], run: Run = Arena.run, /, **parameters: Any
) -> list[Match]:
    """Play each map from both sides."""
    matches = []
    for swapped, seed in progress(list(product((False, True), seeds)), "Playing"):
        world = arena_for(pair, seed, swapped, **parameters)
        matches.append(played(world, pair, run))
    return sorted(matches, key=lambda match: seeds.index(match.seed))


def arena_for(pair: Pair, seed: int, swapped: bool, **parameters: Any) -> Arena:
    first, second = (colony.behaviour for colony in pair)
    return Arena(seed, threads=1, ant=first, rival=second, swapped=swapped, **parameters)


def played(world: Arena, pair: Pair, run: Run) -> Match:
    simulation = simulation_of(world)
    simulation.state.observer = Referee(simulation.tick.decisions, pair)
    forfeits = ["", ""]
    silence = SILENT.set(True)  # a notebook cannot show one progress bar inside another
    try:
        run(world, world.time_limit)
    except Forfeit as forfeit:
        place, reason = forfeit.args
        forfeits[place] = f"In tick {world.tick + 1:,}. {reason}"
    except Exception as error:  # in the `__init__` of a newborn
        at_fault = [place for place, colony in enumerate(pair) if colony.own_lines(error)]
        if not at_fault:
            raise
        forfeits[at_fault[0]] = f"In tick {world.tick + 1:,}. {pair[at_fault[0]].explain(error)}"
    finally:
        SILENT.reset(silence)
    crumbs = [int(world.latest[side]) for side in SIDES]
    return Match(world.seed, world.swapped, crumbs[:: -1 if world.swapped else 1], forfeits)


class Referee(Observer):
    """Plays each colony's turns apart, so that an error is that colony's forfeit."""

    def __init__(self, decisions: Schedule, pair: Pair) -> None:
        self.pair = pair
        self.colony_jobs = [
            (number, place)
            for number, task in enumerate(decisions.tasks)
            for place, colony in enumerate(pair)
            if isinstance(task, Decide) and task.variant.cls is colony.behaviour
        ]

    def run_decisions(self, decisions: Schedule) -> None:
        decisions.run(0, self.colony_jobs[0][0])  # the colonies' jobs are the last ones
        for number, place in self.colony_jobs:
            try:
                decisions.run(number, number + 1)
                self.pair[place].check_nothing_shared()
            except Exception as error:
                raise Forfeit(place, self.pair[place].explain(error)) from None
