"""One trial of an answer: a small staged world, a run, and what is expected of it."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from antsim.engine.agent import Agent
from antsim.engine.parameters import parameter
from antsim.engine.world import scenario_class
from antsim.models.ants.kinds import Hill
from antsim.models.ants.world import AntWorld, places_for_hills
from antsim.world import World

Item = TypeVar("Item")
Path = list[Any]  # one agent as it was at the start, and after each tick of its life

MAX_FOLLOWED_AGENTS = 12
# These rely on what a world's `setup` has made, so an empty world leaves them out.
SCENARIO_HOOKS = (
    "setup",
    "update",
    "measures",
    "headline",
    "charts",
    "legend",
    "ending",
    "finished",
)


class UnmetExpectation(BaseException):
    """An expectation that was not met. A check's `except Exception` cannot swallow it."""

    def __init__(self, expected: str, happened: str, hint: str) -> None:
        self.expected, self.happened, self.hint = expected, happened, hint


class Sand(AntWorld):
    """A plane on which nothing appears by itself."""

    ants = piles = 0
    homes: Any = parameter((), "the places of the hills")

    def setup(self) -> None:
        for colony, (x, y) in enumerate(list(self.homes) or places_for_hills(self)):
            self.add(Hill, x=x, y=y, colony=colony)

    def update(self) -> None:
        pass


def class_of(scenario: Any) -> Any:
    return scenario_class(scenario) if isinstance(scenario, str) else scenario


class PartBlock:
    """Notes a failure in a `with` block. `contextmanager` would add frames to its traceback."""

    def __init__(self, trial: Trial, name: str) -> None:
        self.trial, self.name = trial, name

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> bool:
        if not isinstance(error, UnmetExpectation | Exception | SystemExit):
            return False
        trial = self.trial
        if self.name and trial.ends_at_first_miss:
            return False
        if not trial.failures:
            trial.failed_scene = trial.last_world, trial.paths
        trial.failures.append((self.name, error))
        return True


class Trial:
    """All its random numbers come from `seed`, so another seed makes another layout."""

    def __init__(self, seed: int, ends_at_first_miss: bool = False) -> None:
        self.seed, self.ends_at_first_miss = seed, ends_at_first_miss
        self.last_world: World | None = None
        self.paths: list[Path] = []
        self.failed_scene: tuple[World | None, list[Path]] = None, []  # of the first failure
        self.failures: list[tuple[str, BaseException]] = []  # with the part, or "" outside of any
        self._parts: set[str] = set()
        self._rng = random.Random(seed)

    def random(self, low: float = 0, high: float = 1) -> float:
        return self._rng.uniform(low, high)

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return self._rng.randint(low, high)

    def choice(self, options: Sequence[Item]) -> Item:
        return self._rng.choice(options)

    def world(self, scenario: Any, **parameters: Any) -> Any:
        """A scenario, by name or class. Plain Python keeps a check's time the same in each run."""
        usual = {"seed": self.integer(0, 10**9), "compiled": False, "threads": 1}
        self.last_world, self.paths = class_of(scenario)(**usual | parameters), []
        return self.last_world

    def empty(self, scenario: Any, **parameters: Any) -> Any:
        """A scenario's plane and kinds alone, for the check to fill with `add`."""
        kind = class_of(scenario)
        bare = {name: getattr(World, name) for name in SCENARIO_HOOKS}
        return self.world(type(kind.__name__, (kind,), bare), **parameters)

    def sand(self, *homes: tuple[float, float], size: Any = 60, **parameters: Any) -> Any:
        """An ant world with a hill at each home, or else in the middle, and nothing more."""
        return self.world(Sand, size=size, homes=homes, colonies=len(homes) or 1, **parameters)

    def run(
        self,
        world: World,
        ticks: int,
        follow: type[Agent] | None = None,
        until: Callable[[], object] | None = None,
    ) -> Path:
        """Play, and give the path of the first agent of the kind `follow`."""
        followed = world.agents(follow)[:MAX_FOLLOWED_AGENTS] if follow else []
        paths = {agent.id: [agent] for agent in followed}
        earlier = self.paths if world is self.last_world else []
        self.last_world, self.paths = world, [*earlier, *paths.values()]
        for _ in range(ticks):
            if world.over or (until and until()):
                break
            world.step()
            for agent in world.agents(follow)[:MAX_FOLLOWED_AGENTS] if follow else []:
                if agent.id in paths:
                    paths[agent.id].append(agent)
        return next(iter(paths.values()), [])

    def part(self, name: str) -> PartBlock:
        """A miss or an error in this block costs only the part's points, and the check goes on."""
        self._parts.add(name)
        return PartBlock(self, name)

    def held(self, part: str) -> bool:
        """Whether a part has had no miss so far in this trial."""
        if part not in self._parts:
            raise ValueError(f"The check has not come to a part called {part!r}.")
        return part not in dict(self.failures)

    def require_any(self, *parts: str) -> None:
        """Unless one of these parts has held, no part counts. So a lazy answer earns nothing."""
        if not any(map(self.held, parts)):
            self.failures.append(("", self.failures[0][1]))

    def expect(self, holds: object, expected: str, happened: str, hint: str) -> None:
        if not holds:
            raise UnmetExpectation(expected, happened, hint)
