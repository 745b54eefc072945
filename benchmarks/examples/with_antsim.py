"""The built-in classics, as they come."""

from typing import Any

from antsim import World, scenario
from benchmarks.examples.settings import ExampleSettings


def build(settings: ExampleSettings, seed: int, compiled: bool, threads: int | None) -> World:
    given: dict[str, Any] = dict(settings.parameters)
    return scenario(settings.scenario, seed=seed, compiled=compiled, threads=threads, **given)
