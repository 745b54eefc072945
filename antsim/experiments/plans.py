"""What a sweep is to run. All of it is checked before the first run starts."""

import itertools
import math
import numbers
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from antsim.engine.agent import Agent
from antsim.engine.declarations.kinds import checked_step
from antsim.engine.errors import closest
from antsim.engine.parameters import choose
from antsim.engine.world import BaseWorld, scenario_class, simulation_of
from antsim.experiments.labels import PLAIN, labels_for
from antsim.experiments.warm_starts import check_changeable
from antsim.saving.copies import WorldCopy
from antsim.support.interrupts import interruptible, protected
from antsim.support.originals import ORIGINALS, NamespaceSnapshot, apply
from antsim.support.validation import LARGEST_INT, check_number, check_size

MAX_RUNS = 1_000_000
OPTIONS = ("vary", "seeds", "ticks", "history", "every", "track", "workers", "cluster", "timeout")
ENGINE_OPTIONS = ("compiled", "threads")
OWN_COLUMNS = ("seed", "ticks", "tick", "error")

Run = tuple[tuple[int, ...], int]  # which value of each varied parameter, and the seed


@dataclass
class SweepPlan:
    world: type[BaseWorld]
    fixed: dict[str, Any]
    varied: dict[str, list[Any]]
    ticks: int
    every: int | None  # ticks between the rows of a history, or None for the end alone
    track: tuple[Any, ...] = ()  # a kind, and perhaps names of its attributes
    start: WorldCopy | None = None  # if the runs go on from a world that exists

    def __post_init__(self) -> None:
        # Workers import antsim's models afresh, but a notebook may have set `Ant.sight = 20`.
        self.changes = ORIGINALS.changes()
        self.models_before: NamespaceSnapshot | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"models_before": None}

    @protected
    def play(self, run: Run) -> dict[str, Any]:
        """The columns of one run's rows. What it does to antsim's models is undone afterwards."""
        self.models_before = self.models_before or NamespaceSnapshot(ORIGINALS.namespaces)
        try:
            apply(self.changes)
            return interruptible(self.play_world, run)
        finally:
            self.models_before.restore()

    def play_world(self, run: Run) -> dict[str, Any]:
        world = self.make_world(*run)
        first_tick = world.tick
        if self.track[1:]:
            world.track(*self.track)
            simulation_of(world).fresh_history()  # the first tick is always kept
            world.track(*self.track, every=self.every)
        world.run(self.ticks)
        if self.track:
            return self.tracked_columns(world, first_tick)
        columns = simulation_of(world).recorded()
        rows = self.are_kept(columns["tick"], first_tick, world.tick)
        if not self.every:
            columns["tick"] -= first_tick  # how many it has run
        return {name: column[rows] for name, column in columns.items()}

    def are_kept(self, ticks: Any, first: int, last: int) -> Any:
        if not self.every:
            return ticks == last
        return (ticks == first) | (ticks == last) | ((ticks > first) & (ticks % self.every == 0))

    def tracked_columns(self, world: Any, first_tick: int) -> dict[str, Any]:
        """A tick without agents gets one empty row, or the run would seem to have ended before."""
        import pandas

        kind, *names = self.track
        names = names or list(world.tracked(kind).columns[2:])
        world.track(kind, *names)  # the last tick is always kept
        table, simulation = world.tracked(kind), simulation_of(world)
        query = simulation.state.queries[kind]
        samples = simulation.history.tracks[query.kind, query.variants].samples
        ticks = np.array([sample.tick for sample in samples])
        kept = pandas.DataFrame({"tick": ticks[self.are_kept(ticks, first_tick, world.tick)]})
        table = kept.merge(table, how="left", on="tick")
        return {name: table[name].to_numpy() for name in ("tick", "id", *names)}

    def make_world(self, choices: Sequence[int], seed: int) -> BaseWorld:
        given: dict[str, Any] = {"threads": 1} | self.fixed | picked(self.varied, choices)
        if self.start is None:
            return self.world(seed, **given)
        world = self.start.make(given.pop("threads"), seed)
        compiled = given.pop("compiled", self.start.given["compiled"])
        for job in simulation_of(world).tick.jobs:
            job.may_compile = compiled
        for name, value in given.items():
            setattr(world, name, value)
        return world


def picked(lists: Mapping[str, Sequence[Any]], choices: Sequence[int]) -> dict[str, Any]:
    return {name: lists[name][choice] for name, choice in zip(lists, choices, strict=True)}


def world_class(world: Any) -> type[BaseWorld]:
    if isinstance(world, BaseWorld):
        return type(world)
    is_class = isinstance(world, type) and issubclass(world, BaseWorld)
    return world if is_class else scenario_class(world)


def read_vary(vary: Any) -> tuple[dict[str, list[Any]], dict[str, list[Any]]]:
    """The values of each varied parameter, and their labels."""
    if not isinstance(vary, Mapping):
        raise TypeError(f'`vary` must be a dict like {{"ants": [50, 100]}}, but it is {vary!r}.')
    values, labels = {}, {}
    for name, given in vary.items():
        if isinstance(given, Mapping):
            values[name], labels[name] = list(given.values()), listed(name, given)
        else:
            values[name] = listed(name, given)
            labels[name] = labels_for(values[name])
    return values, labels


def read_track(track: Any) -> tuple[Any, ...]:
    if track is None:
        return ()
    kind, *names = track if isinstance(track, tuple | list) and track else [track]
    is_kind = isinstance(kind, type) and issubclass(kind, Agent)
    if not (is_kind and all(isinstance(name, str) for name in names)):
        raise TypeError(
            f'`track` is a kind and its attributes, as in (Ant, "x", "y"), but it is {track!r}.'
        )
    return kind, *names


def listed(name: str, given: Any) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TypeError(f"`{name}` needs a list of values, in square brackets, but got {given!r}.")
    values = list(itertools.islice(given, MAX_RUNS + 1))
    check_runs(len(values))
    if not values:
        raise ValueError(f"`{name}` needs at least one value.")
    seen = set()
    for value in values:
        key = value if isinstance(value, PLAIN) else (id(value),)
        if key in seen:  # a run that is counted twice would make the intervals too narrow
            raise ValueError(f"`{name}` lists {labels_for([value])[0]} twice.")
        seen.add(key)
    return values


def all_runs(varied: Mapping[str, Sequence[Any]], seeds: Any) -> list[Run]:
    if isinstance(seeds, numbers.Real):
        seeds = range(check_number("seeds", seeds, int, 1, MAX_RUNS))
    seeds = [check_number("seed", seed, int, 0, LARGEST_INT) for seed in listed("seeds", seeds)]
    check_runs(len(seeds) * math.prod(map(len, varied.values())))
    settings = itertools.product(*(range(len(values)) for values in varied.values()))
    return list(itertools.product(settings, seeds))


def check_runs(count: int) -> None:
    if count > MAX_RUNS:
        raise ValueError(f"That is more than the {MAX_RUNS:,} runs that one sweep can have.")


def check_parameters(plan: SweepPlan) -> None:
    for name, values in plan.varied.items():
        if name in plan.fixed:
            raise TypeError(f"`{name}` is in `vary`, so it cannot have one fixed value as well.")
        for value in values:
            check_parameter(plan.world, name, value)
        if name in OWN_COLUMNS:
            raise ValueError(
                f"The table has a column `{name}` of its own, so rename the parameter."
            )
    for name, value in plan.fixed.items():
        holds = getattr(plan.world.parameters.get(name), "holds", object)
        if holds is not object and isinstance(value, list | tuple | range):
            raise TypeError(
                f'To try several values of `{name}`, put it in `vary`: {{"{name}": ...}}.'
            )
        check_parameter(plan.world, name, value)


def check_warm_start(plan: SweepPlan) -> None:
    from antsim.experiments.pickling import functions_reached

    if changed := [name for name in plan.fixed | plan.varied if name not in ENGINE_OPTIONS]:
        check_changeable(plan.world, changed, functions_reached(plan))


def check_parameter(world: type[BaseWorld], name: str, value: Any) -> None:
    if name == "compiled":
        check_number(name, value, bool)
    elif name == "threads":
        check_number(name, value, int, 1, 256)
    elif name == "size":
        check_size(value)
    elif name not in world.parameters and (option := closest(name, OPTIONS, likeness=0.8)):
        raise TypeError(
            f"`{world.name}` has no parameter `{name}`: did you mean the sweep's `{option}=`?"
        )
    else:
        choose(world.parameters, {name: value}, world.name)
        if callable(world.parameters[name].default) and isinstance(value, str | None):
            checked_step(value, Agent)
