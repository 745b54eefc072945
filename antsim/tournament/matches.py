"""Plays matches between two colonies, and sees to it that a fault costs only its own side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from time import process_time
from typing import Any

from antsim.engine.runtime.jobs import Decide
from antsim.engine.world import simulation_of
from antsim.models.ants.arena import SIDES, Arena
from antsim.support.progress import SILENT, progress
from antsim.tournament.loading import Colony

# The budget is the limit that counts. This one is for turns that are all repeated in plain Python.
MOST_SECONDS = 60  # of one colony's turns in one match; usual is under 0.2

Pair = tuple[Colony, Colony]


@dataclass(frozen=True)
class Match:
    """Its pairs are in the order of the two colonies, whichever side they had."""

    seed: int
    swapped: bool
    crumbs: Sequence[int]
    fouls: Sequence[str] = ("", "")

    @property
    def points(self) -> float:
        """For the first colony: 1, a half or 0."""
        first, second = [not foul for foul in self.fouls] if any(self.fouls) else self.crumbs
        return 0.5 if first == second else float(first > second)

    def turned(self) -> "Match":
        """The same match, with the other colony as the first."""
        return Match(self.seed, not self.swapped, self.crumbs[::-1], self.fouls[::-1])


class Forfeit(Exception):
    """Its arguments are the colony's place in the pair, and the reason."""


def play(pair: Pair, seeds: Sequence[int], **parameters: Any) -> list[Match]:
    """Each map from both sides."""
    matches, last = [], None
    for swapped, seed in progress(list(product((False, True), seeds)), "Playing"):
        world = arena_for(pair, seed, swapped, **parameters)
        if last:
            keep_translations(last, world)
        matches.append(played(world, pair))
        last = world
    return sorted(matches, key=lambda match: seeds.index(match.seed))


def arena_for(pair: Pair, seed: int, swapped: bool, **parameters: Any) -> Arena:
    first, second = (colony.behaviour for colony in pair)
    return Arena(seed, threads=1, ant=first, rival=second, swapped=swapped, **parameters)


def keep_translations(old: Arena, new: Arena) -> None:
    """Translating takes as long as a match. No translation depends on who the opponent is."""
    for job, done in zip(simulation_of(new).tick.jobs, simulation_of(old).tick.jobs, strict=True):
        if job.function is done.function and not (isinstance(job, Decide) and is_new(job, done)):
            job.take_over(done)


def is_new(job: Decide, done: Any) -> bool:
    """Two classes can inherit the same `step`."""
    return job.variant.cls is not done.variant.cls


def played(world: Arena, pair: Pair, run: Callable[[int], object] | None = None) -> Match:
    """`run` takes the place of the world's own, to record it."""
    referee(simulation_of(world).tick.decisions, pair)
    fouls = ["", ""]
    world.compile()
    silence = SILENT.set(True)  # a notebook cannot show one progress bar inside another
    try:
        (run or world.run)(world.time_limit)
    except Forfeit as forfeit:
        place, reason = forfeit.args
        fouls[place] = f"In tick {world.tick + 1:,}. {reason}"
    finally:
        SILENT.reset(silence)
    crumbs = [int(world.latest[side]) for side in SIDES]
    return Match(world.seed, world.swapped, crumbs[:: -1 if world.swapped else 1], fouls)


def referee(plan: Any, pair: Pair) -> None:
    """From now on, an error in a colony's turns is its forfeit."""
    take_steps, seconds = plan.run, [0.0, 0.0]
    classes = [isinstance(task, Decide) and task.variant.cls for task in plan.tasks]
    places = {classes.index(colony.behaviour): place for place, colony in enumerate(pair)}

    def run() -> None:
        take_steps(0, min(places))
        for number, place in sorted(places.items()):  # the ants' steps are the last
            began = process_time()
            try:
                take_steps(number, number + 1)
            except Exception as error:
                raise Forfeit(place, pair[place].explain(error)) from None
            seconds[place] += process_time() - began
            if seconds[place] > MOST_SECONDS and plan.tasks[number].may_compile:
                raise Forfeit(place, f"Its ants took more than {MOST_SECONDS} seconds to decide.")

    plan.run = run
