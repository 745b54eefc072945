"""Each feature through each way in, small and at ten times the size, to show how its cost grows.

python -m benchmarks.features [WORD ...]    # only the rows that hold one of the words

A ratio well above 10 means that a feature grows faster than its job.
"""

import contextlib
import io
import math
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import networkx
from typer.testing import CliRunner

import antsim
from antsim import Agent, Ant, Histogram, Looks, Sprite, World, parameter
from antsim.classroom.notebooks import building
from antsim.cli import app
from antsim.mine import my_world
from benchmarks.report import hardware, number, table
from tests.helpers.course import master_of_lab

LABS = "01", "02", "03", "03b", "04", "04b", "05", "06"
AGENTS, TICKS = 2000, 10
Work = Callable[[], object]


class Trader(Agent):
    def __init__(self) -> None:
        self.coins = self.id % 9

    @property
    def is_lonely(self) -> bool:
        return not self.nearby(Trader, 1)

    def step(self) -> None:
        if other := self.nearest(Trader, 2):
            other.coins += 1
            self.coins -= 1


class Mover(Trader):
    def step(self) -> None:
        if place := self.free_cell():
            self.move_to(place)


class Gossip(Trader):
    def step(self) -> None:
        for other in self.linked():
            self.coins = max(self.coins, other.coins)
        if other := self.anyone(Trader):
            self.link(other)
            self.unlink(other)


class Greeter(Trader):
    def __init__(self) -> None:
        self.friend = bool(self.nearest(Trader, 1))


class Diarist(Ant):
    def __init__(self) -> None:
        self.trail: list[Any] = []

    def step(self) -> None:
        self.trail.append(self.place)
        self.forward()


class Market(World):
    kinds = (Trader,)
    cells, capacity, order = True, 1, "random"
    looks = Looks(sprites={Trader: Sprite(colour_by="coins")})
    charts = (Histogram(Trader, "coins"),)
    traders: int = parameter(0, "how many are added at once")
    singles: int = parameter(0, "how many are added one by one")
    trader: Any = parameter(Trader, "their behaviour")

    def behaviours(self) -> dict[type[Agent], Any]:
        return {Trader: self.trader}

    def setup(self) -> None:
        self.add(Trader, self.traders)
        for _ in range(self.singles):
            self.add(Trader)


class LonelyMarket(Market):
    looks = Looks(sprites={Trader: Sprite(colour_by="is_lonely")})


def side(times: int, share: float = 0.5) -> int:
    return math.ceil(math.sqrt(AGENTS * times / share))


def market(times: int, share: float = 0.5, cls: type[Market] = Market, **given: Any) -> World:
    given = {"traders": AGENTS * times} | given
    return cls(seed=1, threads=1, size=side(times, share), **given)


def scenario(name: str, times: int, **given: Any) -> World:
    return antsim.scenario(name, seed=1, threads=1, size=side(times), **given)


def diarists(times: int) -> World:
    return scenario("street", times, ant=Diarist, ants=AGENTS * times)


def gossips(times: int) -> World:
    world = market(times, traders=0, trader=Gossip)
    world.add_graph(Trader, networkx.watts_strogatz_graph(AGENTS * times, 4, 0.1, seed=1))
    return world


def running(world: World, ticks: int = TICKS) -> Work:
    world.compile()
    return partial(world.run, ticks)


def played(world: World, ticks: int = 2) -> World:
    running(world, ticks)()
    return world


def tracking(world: World, ticks: int) -> Work:
    world.track(Trader, "x", "coins")
    run = running(world, ticks)
    return lambda: (run(), world.tracked(Trader))


def adding(world: World, kind: type[Agent], count: int) -> Work:
    return lambda: [world.add(kind) for _ in range(count)]


def loading(world: World) -> Work:
    world.save("world.antsim")
    return partial(antsim.load, "world.antsim", Market, Trader, Diarist, Gossip, threads=1)


def recording(world: World, suffix: str, frames: int) -> Work:
    return partial(played(world).record, f"clip.{suffix}", frames, 300, 1)


def dots(canvas: Any, world: World) -> None:
    canvas.fill_circles(world.column(Trader, "x"), world.column(Trader, "y"), 0.3)


def sweeping(times: int, seeds: int, **options: Any) -> Work:
    given = {"size": side(times), "traders": AGENTS * times}
    return partial(antsim.sweep, Market, seeds=seeds, ticks=TICKS, workers=1, **given, **options)


def own_world(times: int) -> Work:
    if not Path("labs").exists():
        masters = [master_of_lab(lab) for lab in LABS]
        Path("labs").mkdir()
        building.write(building.notebooks(masters, solved=True), Path("labs"))
    size = round(90 * math.sqrt(times)), round(60 * math.sqrt(times))
    with contextlib.chdir("labs"), contextlib.redirect_stdout(io.StringIO()):
        return partial(my_world("06", ants=40 * times, size=size).run, TICKS)


def command(line: str) -> Work:
    def call() -> None:
        result = CliRunner().invoke(app, f"run {line} --seed 1 --width 300")
        assert result.exit_code == 0, result.output

    return call


# What is timed, and how to get it ready at one or ten times the size.
FEATURES: dict[str, Callable[[int], Work]] = {
    "Ordered turns": lambda n: running(market(n)),
    "Ordered turns, in plain Python": lambda n: running(market(n, compiled=False), 1),
    "Capacity, with turns together": lambda n: running(scenario("life", n)),
    "`free_cell`": lambda n: running(market(n, trader=Mover)),
    "`free_cell`, with 99% full": lambda n: running(market(n, 0.99, trader=Mover), 2),
    "`add_graph`": lambda n: partial(gossips, n),
    "Links: `linked`, `link`, `unlink`": lambda n: running(gossips(n)),
    "`graph`": lambda n: gossips(n).graph,
    "`network`": lambda n: partial(market(n).network, Trader, 1),
    "`distances`": lambda n: partial(market(n).distances, (0, 0)),
    "`distances` to a kind": lambda n: partial(market(n).distances, Trader),
    "`__init__`, in one `add`": lambda n: partial(market, n),
    "`__init__`, in one `add` that fills the cells": lambda n: partial(market, n, 1),
    "`__init__` that searches, in one `add`": lambda n: partial(market, n, trader=Greeter),
    "`__init__`, in single adds in `setup`": lambda n: partial(
        market, n, traders=0, singles=500 * n
    ),
    "`__init__`, in single adds from a cell": lambda n: adding(market(n), Trader, 500 * n),
    "Lists: `__init__`, in single adds after a run": lambda n: adding(
        played(diarists(n)), Ant, 200 * n
    ),
    "Lists, by agents": lambda n: running(diarists(n)),
    "Lists, by ticks": lambda n: running(diarists(1), 50 * n),
    "Lists: `table`": lambda n: partial(played(diarists(n)).table, Ant),
    "Lists: `copy`": lambda n: played(diarists(n)).copy,
    "Lists: `save`": lambda n: partial(played(diarists(n)).save, "world.antsim"),
    "Lists: `load`": lambda n: loading(played(diarists(n))),
    "`track`, by agents": lambda n: tracking(market(n), TICKS),
    "`track`, by ticks": lambda n: tracking(market(1), 50 * n),
    "`copy`, with links": lambda n: gossips(n).copy,
    "`save`, with links": lambda n: partial(gossips(n).save, "world.antsim"),
    "`load`, with links": lambda n: loading(gossips(n)),
    "`picture`: `colour_by` an attribute, and its key": lambda n: market(n).picture,
    "`picture`: `colour_by` a property": lambda n: market(n, cls=LonelyMarket).picture,
    "`picture`: links": lambda n: gossips(n).picture,
    "`picture`: an overlay": lambda n: partial(market(n).picture, overlay=dots),
    "`plot`: a histogram": lambda n: market(n).plot,
    "Read-out": lambda n: scenario("silverfish", n, silverfish=AGENTS * n).legend,
    "`record`: html with key and read-out, by agents": lambda n: recording(market(n), "html", 3),
    **{
        f"`record`: {suffix}, by frames": lambda n, to=suffix: recording(market(1), to, 4 * n)
        for suffix in ("html", "mp4", "gif")
    },
    "`sweep`, by agents": lambda n: sweeping(n, 2),
    "`sweep` with `history`, by seeds": lambda n: sweeping(1, 2 * n, history=True),
    "`sweep` with `track`, by seeds": lambda n: sweeping(1, 2 * n, track=(Trader, "coins")),
    "`my_world`, by ants and area": own_world,
    "`antsim run --csv --png`, by ticks": lambda n: command(
        f"wealth --ticks {300 * n} --csv out.csv --png out.png"
    ),
    **{
        f"`antsim run --clip`: {suffix}, by frames": lambda n, to=suffix: command(
            f"wealth --ticks {4 * n} --every 1 --clip clip.{to}"
        )
        for suffix in ("html", "mp4", "gif")
    },
}


def milliseconds(work: Work) -> float:
    """`timeit` holds the garbage collector off, whose pauses would blur the ratios."""
    return 1000 * timeit.timeit(work, timer=time.process_time, number=1)


def main(words: list[str]) -> None:
    print(f"{hardware()}. CPU time of this process. Small is mostly {AGENTS:,} agents.\n")
    print(table(["Feature", "Small, ms", "Ten times, ms", "Ratio"], []))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for title, ready in FEATURES.items():
            if not words or any(word in title for word in words):
                # The first round pays for imports and compiling.
                _, small, large = (milliseconds(ready(times)) for times in (1, 1, 10))
                figures = " | ".join(map(number, (small, large, large / small)))
                print(f"| {title} | {figures} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
