"""What a sweep's table holds, and what it refuses. All runs here stay in this process."""

import functools
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import antsim
from antsim import Agent, Ant, Field, Ruled, World, parameter, request
from antsim.compiler.backend import background
from antsim.compiler.frontend.program import Program
from antsim.engine.runtime.code_reuse import history_of
from antsim.engine.runtime.jobs import start_lazy_code
from antsim.engine.runtime.watchdog import Watchdog
from antsim.experiments import batches, sweep
from antsim.experiments.labels import labels_for
from antsim.experiments.local_modules import is_installed
from tests.helpers.yard import (
    SEEN,
    Gusty,
    Walker,
    Yard,
    counting,
    drawing,
    faulty,
    first_draw,
    spin,
    stroll,
)

here = functools.partial(sweep, workers=1)


def stand(walker):
    pass


def final_x(ticks, world=Yard, **given):
    world = world(**given, compiled=False)
    world.run(ticks)
    return world.latest["x"]


def test_each_row_is_the_run_that_its_parameters_and_seed_give():
    table = here(Yard, vary={"mind": [stroll, stand], "end": [4, 99]}, seeds=[7, 3], ticks=9)
    assert list(table) == ["mind", "end", "seed", "ticks", "walkers", "x", "error"]
    assert list(table["mind"]) == ["stroll"] * 4 + ["stand"] * 4
    assert list(table["ticks"]) == [4, 4, 9, 9] * 2
    assert table["error"].isna().all()
    assert list(table["x"]) == [
        final_x(9, mind=mind, end=end, seed=seed)
        for mind in (stroll, stand)
        for end in (4, 99)
        for seed in (7, 3)
    ]


def test_a_varied_parameter_keeps_its_name_beside_a_measure_of_that_name():
    table = sweep("first-ant", vary={"ants": np.arange(1, 3)}, seeds=1, ticks=2, workers=1)
    assert list(table["ants"]) == list(table["measured_ants"]) == [1, 2]
    assert table.columns.is_unique


def test_histories_are_whole_or_thinned_and_always_have_their_end():
    world = Yard(seed=1)
    world.run(7)
    table = here(Yard, seeds=2, ticks=7, history=True)
    assert (
        table[table["seed"] == 1][list(world.history)].reset_index(drop=True).equals(world.history)
    )
    thinned = here(Yard, vary={"end": [6, 7]}, seeds=1, ticks=9, history=True, every=3)
    assert list(thinned["tick"]) == [0, 3, 6, 0, 3, 6, 7]


def test_a_measure_that_only_some_settings_have_is_missing_in_the_others():
    table = here("first-ant", vary={"colonies": [1, 2]}, seeds=1, ticks=0)
    assert list(table["ants_1"].isna()) == [True, False]


def test_a_tiny_sweep_starts_no_workers(monkeypatch):
    monkeypatch.setattr(batches, "on_cores", None)
    monkeypatch.setattr(batches, "LONG_CALL_SECONDS", 100)  # however slow this machine is
    monkeypatch.setattr(batches, "WORTH_WORKERS_SECONDS", 100)
    assert len(sweep(Yard, seeds=3, ticks=3)) == 3


def test_importing_loads_no_large_library():
    code = "import sys, antsim.experiments; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "matplotlib", "loky", "distributed"} & set(loaded)


# A run is what it would be alone


def test_every_run_starts_from_the_globals_as_they_are_now():
    table = here(Yard, seeds=3, ticks=4, mind=counting)
    assert SEEN == []
    for seed in range(3):
        assert table["x"][seed] == final_x(4, seed=seed, mind=counting)
        SEEN.clear()


def test_random_modules_and_cached_helpers_follow_each_runs_seed():
    table = here(Yard, seeds=3, ticks=4, mind=drawing)
    for seed in range(3):
        assert table["x"][seed] == final_x(4, seed=seed, mind=drawing)
        first_draw.cache_clear()


def test_requests_keep_their_order_and_the_classes_here_stay_untouched():
    class Sum(Agent):
        total: "Ruled[int]" = 1

        def step(self):
            self.triple()
            self.add_one()

        @request
        def triple(self):
            self.total *= 3

        @request
        def add_one(self):
            self.total += 1

    class Sums(World):
        kinds = (Sum,)

        def setup(self):
            self.add(Sum)

        def measures(self):
            return {"total": self.agents(Sum)[0].total}

    assert Sum.__annotations__  # from Python 3.14 on, the first reading adds a member
    before = dict(vars(Sum))
    assert list(here(Sums, seeds=1, ticks=1)["total"]) == [4]
    assert vars(Sum) == before


def test_a_behaviour_is_translated_once_for_all_seeds_and_numbers(monkeypatch):
    programs = []
    start = Program.__init__
    Yard(seed=0)  # loads the engine
    start_lazy_code()
    history_of.cache_clear()
    monkeypatch.setattr(Program, "__init__", lambda self: programs.append(start(self)))
    table = here(Yard, vary={"walkers": [1000, 1001]}, seeds=2, ticks=2)
    assert len(programs) == 1
    assert table["x"][3] == final_x(2, seed=1, walkers=1001)


def sniff(walker):
    walker.forward(walker.sense("a"))


class Shuffled(Yard):
    def fields(self):
        return {name: Field() for name in ("ba" if self.seed else "ab")}

    def setup(self):
        self.fill("a", 0.5)
        super().setup()


@pytest.mark.parametrize(("world", "mind"), [(Gusty, stroll), (Shuffled, sniff)])
def test_compiled_code_is_not_handed_to_a_run_that_differs(world, mind):
    options = {"seeds": 3, "ticks": 2, "walkers": 1000, "mind": mind}
    world(seed=0, mind=mind).compile()  # such short runs would never wait for the compiler
    assert here(world, **options).equals(here(world, **options, compiled=False))


# Runs that go wrong


def test_an_error_is_a_row_and_the_student_is_told(capsys):
    table = here(Yard, seeds=3, ticks=2, mind=faulty)
    assert list(table["error"].notna()) == list(table["x"].isna()) == [False, True, False]
    assert "walker.foward()" in table["error"][1]
    told = capsys.readouterr().err
    assert "1 of 3 runs failed" in told and "seed=1" in told and "did you mean `forward`" in told


def doze(walker):
    time.sleep(1000)


def leave(walker):
    sys.exit("bye")


@pytest.mark.parametrize("mind", [spin, doze, leave])
def test_a_run_that_never_returns_is_a_row(mind):
    handler = signal.getsignal(signal.SIGINT)
    (error,) = here(Yard, seeds=1, mind=mind, timeout=0.5)["error"]
    assert f"in {mind.__name__}" in error
    assert ("SystemExit: bye" if mind is leave else "limit of 0.5 s") in error
    assert signal.getsignal(signal.SIGINT) is handler


def test_the_clock_stands_still_while_the_compiler_works():
    def compile_slowly():
        background.call(time.sleep, 1.5)
        return "done"

    assert Watchdog(1).call(compile_slowly) == "done"


def press_stop(walker):
    if walker.world.seed == 2:
        signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize(("seeds", "kept"), [([0, 1, 2, 3], [0, 1]), ([2, 3], [])])
def test_an_interrupt_keeps_the_finished_rows(seeds, kept, capsys):
    table = here(Yard, seeds=seeds, ticks=2, mind=press_stop)
    assert list(table["seed"]) == kept
    assert table["error"].isna().all()
    assert f"{len(kept)} finished runs of {len(seeds)}" in capsys.readouterr().err


def test_printing_cannot_flood(capsys):
    here(Yard, seeds=4, ticks=100, mind=lambda walker: print("I am", walker.id))
    shown = capsys.readouterr().out
    assert "4 of the runs printed" in shown and "I am 0" in shown
    assert len(shown.splitlines()) == 11


# Bad input


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"vary": {"evaporaton": [0.1]}}, "did you mean `evaporation`"),
        ({"beetels": 3}, "did you mean `beetles`"),
        ({"seed": 3}, "`seeds=`"),
        ({"vary": {"seed": [1, 2]}}, "`seeds=`"),
        ({"vary": {"evaporation": [0.1, 2]}}, "from 0 to 1"),
        ({"vary": {"ants": 5}}, "square brackets"),
        ({"vary": {"ants": []}}, "at least one"),
        ({"vary": {"ants": [5, 5]}}, "5 twice"),
        ({"vary": {"ants": [5]}, "ants": 6}, "is in `vary`"),
        ({"vary": ["ants"]}, "must be a dict"),
        ({"ants": [5, 6]}, "put it in `vary`"),
        ({"vary": {"ant": [None]}}, "without brackets"),
        ({"size": -1}, "`size`"),
        ({"seeds": 0}, "`seeds`"),
        ({"seeds": [1, 1]}, "1 twice"),
        ({"seeds": 10**12}, "1,000,000"),
        ({"seeds": 2000, "vary": {"ants": range(2000)}}, "1,000,000"),
        ({"ticks": -1}, "`ticks`"),
        ({"ticks": 10**12, "history": True}, "every=100"),
        ({"every": 5}, "history=True"),
        ({"track": "energy"}, "a kind and its attributes"),
        ({"track": (Ant, ["x"])}, "a kind and its attributes"),
        ({"workers": 0}, "`workers`"),
        ({"timeout": 0}, "`timeout`"),
        ({"workers": 2, "cluster": "tcp://127.0.0.1:1"}, "not both"),
    ],
)
def test_bad_input_is_refused_before_any_run(given, message, monkeypatch):
    monkeypatch.setattr(batches, "Batch", None)
    with pytest.raises((TypeError, ValueError), match=message):
        sweep("street", **given)


def test_a_wrong_name_is_explained():
    with pytest.raises(ValueError, match="did you mean `street`"):
        sweep("stret")


def test_a_parameter_named_like_an_option_is_pointed_out(capsys):
    class Garden(Yard):
        seeds: int = parameter(1)

    assert len(here(Garden, seeds=2, ticks=0)) == 2
    assert 'vary={"seeds": [...]}' in capsys.readouterr().err


def peek(ant: Ant):
    ant.forward(old_world.tick)  # noqa: F821


def test_a_global_that_cannot_travel_is_named(monkeypatch):
    monkeypatch.setitem(globals(), "old_world", antsim.scenario("first-ant"))
    with pytest.raises(TypeError, match="`old_world`, which `peek` uses"):
        sweep("first-ant", ant=peek)


def test_only_a_users_own_modules_travel_whole(tmp_path):
    (tmp_path / "target/library-1.dist-info").mkdir(parents=True)
    assert is_installed(str(tmp_path / "target/library/__init__.py"), "library")
    assert is_installed(str(tmp_path / "target/library/part.py"), "library.part")
    assert not is_installed(str(tmp_path / "helpers.py"), "helpers")


# Labels


def turner(angle):
    def turn(walker):
        walker.turn(angle)

    return turn


def test_behaviours_get_readable_labels():
    values = [stroll, Walker, turner(5), turner(9), functools.partial(turner, angle=2)]
    values += [[stroll, stand], (60, 40), None, lambda _: 1, lambda _: 2]
    assert labels_for(values) == [
        *("stroll", "Walker", "turn(angle=5)", "turn(angle=9)", "turner(angle=2)"),
        *("(stroll, stand)", "(60, 40)", "None", "lambda #9", "lambda #10"),
    ]
    table = here(Yard, vary={"mind": {"mine": stroll, "idle": stand}}, seeds=1, ticks=1)
    assert list(table["mind"]) == ["mine", "idle"]


@given(st.lists(st.sampled_from([stroll, [stroll], None]) | st.integers(0, 2).map(turner)))
def test_labels_are_distinct(values):
    assert len(set(labels_for(values))) == len(values)
