"""The double bridge and the two sources. benchmarks/bridge.py has the runs over 200 seeds."""

import re
import runpy
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import antsim
from antsim import Ant, Food, Hill
from antsim.models.ants.bridge import DoubleBridge
from antsim.models.ants.commuters import commuter
from antsim.models.ants.paths import MOUTH, SPAN, branch, length
from antsim.models.ants.two_sources import TwoSources

WORLDS = pytest.mark.parametrize("experiment", [DoubleBridge, TwoSources])
MIDDLE = 72


def shares(experiment, seeds, ticks=1000, **parameters):
    runs = antsim.sweep(experiment, seeds=seeds, ticks=ticks, workers=1, **parameters)
    assert runs.error.isna().all()
    return runs[f"{experiment.ways[0]}_share"]


def places(world):
    return {ant.id: ant.place for ant in world.agents(Ant)}


def test_the_short_branch_wins_most_runs_either_way_up():
    below, above = shares(DoubleBridge, 16), shares(DoubleBridge, range(16, 32), mirrored=True)
    assert np.mean([below > 0.5, above > 0.5]) >= 0.65


def test_a_colony_picks_one_of_two_equal_branches():
    found = shares(DoubleBridge, 16, ratio=1)
    assert (found > 0.8).sum() >= 3 and (found < 0.2).sum() >= 3
    assert found.between(0.2, 0.8).mean() < 0.3


def test_the_rich_source_wins_most_runs():
    assert (shares(TwoSources, 16) > 0.5).mean() >= 0.65


@WORLDS
def test_without_marking_the_traffic_stays_even(experiment):
    found = shares(experiment, 6, marking=0)
    assert found.between(0.35, 0.65).all()
    assert found.mean() == pytest.approx(0.5, abs=0.05)


@WORLDS
def test_an_old_trail_beats_a_better_way_that_opens_late(experiment):
    assert (shares(experiment, 4, ticks=1600, opens_at=800) < 0.2).all()


@WORLDS
def test_a_closed_way_is_used_only_once_it_opens(experiment):
    world = experiment(seed=1, opens_at=400, marking=0)
    world.run(400)
    assert world.closed and world.on_better == 0 and world.on_worse > 50
    world.run(300)
    assert not world.closed and world.on_better > 30
    assert np.array_equal(world.walls, experiment().walls)


def test_the_button_opens_the_way_once_and_later_walls_stay():
    world = DoubleBridge(seed=1, opens_at=5)
    world.open_now()
    assert np.array_equal(world.walls, DoubleBridge().walls)
    world.build_wall(MIDDLE, 0, np.ones((world.height, 1)))
    world.run(10)
    assert world.walls[:, MIDDLE].all()


@given(st.floats(1, 2.5))
@settings(max_examples=12)
def test_any_ratio_fits_and_leaves_the_forks_alike(ratio):
    assert length(branch(ratio)) / length(branch(1)) == pytest.approx(ratio, rel=0.005)
    world = DoubleBridge(ratio=ratio, ants=0)
    walls, axis = world.walls, world._axis
    assert walls[[0, -1]].all() and walls[:, [0, -1]].all()
    assert np.array_equal(walls, walls[:, ::-1])
    fork = walls[axis - 9 : axis + 9, : MIDDLE - SPAN + MOUTH * 2 // 3]
    assert np.array_equal(fork, fork[::-1])
    assert np.count_nonzero(np.diff(walls[:, MIDDLE])) == 4  # two ways across the barrier


@WORLDS
def test_mirroring_turns_the_whole_layout_over(experiment):
    world, twin = experiment(), experiment(mirrored=True)
    assert np.array_equal(world.walls, twin.walls[::-1])
    for kind in Hill, Food:
        assert list(world.table(kind).y) == pytest.approx(list(twin.height - twin.table(kind).y))


@pytest.mark.parametrize("mirrored", [False, True])
def test_the_counts_and_the_ratio_agree_with_the_ants_tracks(mirrored):
    world = DoubleBridge(seed=2, ants=40, marking=0, mirrored=mirrored)
    passages, walked, before = Counter(), Counter(), {}
    for _ in range(1200):
        world.step()
        now = places(world)
        for ant, (x, y) in before.items():
            way = "short" if (y < world._axis) != mirrored else "long"
            passages[way] += (x > MIDDLE) != (now[ant].x > MIDDLE)
            walked[way] += abs(x - MIDDLE) < SPAN
        before = now
    assert passages == {way: world.latest[way] for way in world.ways}
    ticks = {way: walked[way] / passages[way] for way in world.ways}
    assert ticks["long"] / ticks["short"] == pytest.approx(2, rel=0.1)


def test_a_stopped_tick_loses_no_passage():
    stops = set(range(100, 200))

    class Stopping(DoubleBridge):
        def update(self):
            super().update()
            if self.tick in stops:
                stops.remove(self.tick)
                raise KeyboardInterrupt

    world, twin = Stopping(seed=3), DoubleBridge(seed=3)
    while stops:
        with pytest.raises(KeyboardInterrupt):
            world.run(200)
    twin.run(world.tick)
    assert world.latest == twin.latest and world.on_better > 0


@WORLDS
def test_the_ants_compile_and_give_the_same_bits(experiment):
    world, plain = (experiment(seed=4, ants=20, compiled=compiled) for compiled in (True, False))
    assert world.engine.all_compiled
    world.run(450)
    plain.run(450)
    assert world.latest == plain.latest and world.delivered > 0
    assert world.count(Ant) == 20 and places(world) == places(plain)


@pytest.mark.parametrize(
    "parameters", [{"ratio": 0.5}, {"ratio": 3}, {"size": 100}, {"colonies": 2}, {"rocks": 5}]
)
def test_what_does_not_fit_the_bridge_is_refused_by_name(parameters):
    with pytest.raises(ValueError, match=next(iter(parameters))):
        antsim.scenario("double-bridge", **parameters)


def test_the_manual_runs_with_an_ant_of_ones_own(tmp_path):
    page = (Path(__file__).parents[2] / "docs/worlds/double-bridge.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    script = tmp_path / "example.py"
    script.write_text(
        code.replace("world.show()", "world.run(600)").replace("seeds=200", "seeds=2, workers=1")
    )
    names = runpy.run_path(str(script))
    assert names["world"].engine.all_compiled and names["world"].delivered > 20
    assert names["runs"].error.isna().all()


class Contrary:
    """An ant whose random numbers are negated."""

    def __init__(self, ant):
        self.ant = ant

    def __getattr__(self, name):
        return getattr(self.ant, name)

    def random(self, low, high):
        return -self.ant.random(low, high)


class Mirror(DoubleBridge):
    def add(self, kind, count=1, **values):
        if kind is Ant:
            values["y"] = 2 * self._axis - np.array(values["y"])
            values["heading"] = -np.array(values["heading"])
        return super().add(kind, count, **values)


def test_nothing_prefers_left_or_right():
    world = DoubleBridge(seed=5, ants=40)
    twin = Mirror(seed=5, ants=40, mirrored=True, ant=lambda ant: commuter(Contrary(ant)))
    world.run(600)
    twin.run(600)
    assert np.allclose(world.field("trail"), twin.field("trail")[:, ::-1], atol=0.001)
    assert world.latest == pytest.approx(twin.latest, abs=0.01) and world.delivered > 20


@pytest.mark.parametrize(
    ("share", "cells", "news"),
    [
        (6.7e-6, ["0%", "100%"], "stuck with the long"),
        (0.505, ["50%", "50%"], "undecided"),
        (0.9, ["90%", "10%"], "chosen the short"),
    ],
)
def test_the_read_out_gives_percentages_that_add_up(share, cells, news):
    world = DoubleBridge(ants=0, mirrored=True, compiled=False)
    world.share = share
    _, short, long, (_, verdict) = world.legend()
    assert [short[1], short[2], long[2]] == ["Short branch (above)", *cells]
    assert news in verdict
