"""Plays matches between two colonies, and sees to it that a fault costs only its own side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from time import process_time
from typing import Any

from antsim.engine.observer import Observer
from antsim.engine.runtime.code_reuse import SavedCode
from antsim.engine.runtime.jobs import Decide
from antsim.engine.scheduling.scheduler import Schedule
from antsim.engine.world import simulation_of
from antsim.models.ants.arena import SIDES, Arena
from antsim.support.progress import SILENT, progress
from antsim.tournament.loading import Colony

# The budget is the limit that counts. This one is for turns that are all repeated in plain Python.
MAX_COLONY_SECONDS = 60  # in one match, where a colony usually takes under 0.2

Pair = tuple[Colony, Colony]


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


def play(pair: Pair, seeds: Sequence[int], **parameters: Any) -> list[Match]:
    """Play each map from both sides."""
    matches, saved_code = [], SavedCode([])
    for swapped, seed in progress(list(product((False, True), seeds)), "Playing"):
        world = arena_for(pair, seed, swapped, **parameters)
        jobs = simulation_of(world).tick.jobs
        saved_code.hand_to(jobs)
        matches.append(played(world, pair))
        saved_code = SavedCode(jobs)
    return sorted(matches, key=lambda match: seeds.index(match.seed))


def arena_for(pair: Pair, seed: int, swapped: bool, **parameters: Any) -> Arena:
    first, second = (colony.behaviour for colony in pair)
    return Arena(seed, threads=1, ant=first, rival=second, swapped=swapped, **parameters)


def played(world: Arena, pair: Pair, run: Callable[[int], object] | None = None) -> Match:
    """Play one match. To record it, give a `run` that takes the place of `world.run`."""
    simulation = simulation_of(world)
    simulation.state.observer = Referee(simulation.tick.decisions, pair)
    forfeits = ["", ""]
    world.compile()
    silence = SILENT.set(True)  # a notebook cannot show one progress bar inside another
    try:
        (run or world.run)(world.time_limit)
    except Forfeit as forfeit:
        place, reason = forfeit.args
        forfeits[place] = f"In tick {world.tick + 1:,}. {reason}"
    finally:
        SILENT.reset(silence)
    crumbs = [int(world.latest[side]) for side in SIDES]
    return Match(world.seed, world.swapped, crumbs[:: -1 if world.swapped else 1], forfeits)


class Referee(Observer):
    """Plays each colony's turns apart, so that an error or a delay is that colony's forfeit."""

    def __init__(self, decisions: Schedule, pair: Pair) -> None:
        self.pair, self.seconds = pair, [0.0, 0.0]
        self.colony_jobs = [
            (number, task, place)
            for number, task in enumerate(decisions.tasks)
            for place, colony in enumerate(pair)
            if isinstance(task, Decide) and task.variant.cls is colony.behaviour
        ]

    def run_decisions(self, decisions: Schedule) -> None:
        decisions.run(0, self.colony_jobs[0][0])  # the colonies' jobs are the last ones
        for number, job, place in self.colony_jobs:
            began = process_time()
            try:
                decisions.run(number, number + 1)
            except Exception as error:
                raise Forfeit(place, self.pair[place].explain(error)) from None
            self.seconds[place] += process_time() - began
            if self.seconds[place] > MAX_COLONY_SECONDS and job.may_compile:
                raise Forfeit(
                    place, f"Its ants took more than {MAX_COLONY_SECONDS} seconds to decide."
                )
