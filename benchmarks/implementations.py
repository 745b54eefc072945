"""Who is measured, and how each one builds a world that is ready to run."""

from collections.abc import Mapping
from enum import StrEnum
from importlib import import_module
from types import ModuleType
from typing import Protocol

from benchmarks.cases import Case, Workload


class Implementation(StrEnum):
    MESA = "mesa"
    BY_HAND = "by-hand"
    INTERPRETED = "antsim-interpreted"
    ONE_THREAD = "antsim-one-thread"
    ALL_CORES = "antsim"

    @property
    def compiled(self) -> bool:
        return self in (Implementation.ONE_THREAD, Implementation.ALL_CORES)


def exists(case: Case, implementation: Implementation) -> bool:
    is_by_hand = implementation is Implementation.BY_HAND
    return not (is_by_hand and case.workload in (Workload.SCHELLING, Workload.EXAMPLES))


def with_target(case: Case) -> Implementation:
    return Implementation.ALL_CORES if case.compiled else Implementation.INTERPRETED


class World(Protocol):
    @property
    def agent_steps(self) -> int:
        """How many steps all agents have taken so far."""

    @property
    def latest(self) -> Mapping[str, float]:
        """The workload's measures, which show whether the implementations do the same job."""

    def run(self, ticks: int) -> object: ...


def load(case: Case, module: str) -> ModuleType:
    """Import only what was asked for, so that the rest can run without Mesa."""
    return import_module(f"benchmarks.{case.workload.name.lower()}.{module}")


def build(case: Case, implementation: Implementation, seed: int) -> World:
    world: World
    match implementation:
        case Implementation.MESA:
            world = load(case, "with_mesa").build(case.settings, seed)
        case Implementation.BY_HAND:
            world = load(case, "by_hand").build(case.settings, seed)
        case Implementation.INTERPRETED:
            world = load(case, "with_antsim").build(case.settings, seed, False, 1)
        case Implementation.ONE_THREAD:
            world = build_compiled(case, seed, threads=1)
        case Implementation.ALL_CORES:
            world = build_compiled(case, seed, threads=None)
    return world


def build_compiled(case: Case, seed: int, threads: int | None) -> World:
    world = load(case, "with_antsim").build(case.settings, seed, True, threads)
    world.compile()
    if not world.engine.all_compiled:
        raise RuntimeError(f"{case.name} is not fully compiled:\n{world.engine}")
    ready: World = world
    return ready
