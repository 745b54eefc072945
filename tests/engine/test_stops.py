"""The stop button."""

import os
import signal
import subprocess
import sys
import sysconfig
import threading
import time
import traceback
from types import TracebackType

import psutil
import pytest

from antsim.classroom.sandbox.bubblewrap import Isolation
from antsim.compiler.backend import background, cache
from antsim.compiler.backend.arrays import on_arrays
from antsim.engine.errors import without_engine
from antsim.engine.runtime import watchdog
from antsim.engine.runtime.watchdog import Watchdog
from antsim.engine.tick import Tick
from antsim.experiments.batches import call_all
from antsim.support import interrupts
from tests.helpers import stops
from tests.helpers.worlds import Sandbox, state_of


def press():
    signal.raise_signal(signal.SIGINT)


def as_library(text, **names):
    """Code from a file that is not the user's."""
    exec(compile(text, f"{sysconfig.get_path('purelib')}{os.sep}library.py", "exec"), names)
    return names


def pressing_before(function):
    text = "def call(*args): raise_signal(SIGINT); return function(*args)"
    return as_library(text, function=function, **vars(signal))["call"]


def lines_of(error):
    return [frame.line for frame in traceback.extract_tb(error.__traceback__)]


def test_a_stop_at_an_instruction_without_a_line_gets_one():
    def count():
        for number in range(2):
            if number:
                frame = sys._getframe()
        return frame

    frame = count()
    for offset in range(0, len(frame.f_code.co_code), 2):
        entry = without_engine(TracebackType(None, frame, offset, -1))
        assert entry.tb_lineno >= count.__code__.co_firstlineno


def test_a_stop_shows_only_the_students_lines():
    world = Sandbox(1, False, dot=lambda dot: press())
    with pytest.raises(KeyboardInterrupt) as stop:
        world.run(5)
    assert lines_of(stop.value) == [
        "world.run(5)",
        "world = Sandbox(1, False, dot=lambda dot: press())",
        "signal.raise_signal(signal.SIGINT)",
    ]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_stop_waits_for_the_commit(monkeypatch):
    world, calm = Sandbox(1, False), Sandbox(1, False)
    calm.run(1)
    monkeypatch.setattr(Tick, "commit", pressing_before(Tick.commit))
    with pytest.raises(KeyboardInterrupt):
        world.run(5)
    assert state_of(world) == state_of(calm)


def test_a_stop_in_measures_leaves_a_whole_history():
    presses = [press]

    class Slow(Sandbox):
        def measures(self):
            if self.tick == 2 and presses:
                presses.pop()()
            return {"twice": 2 * self.tick}

    world = Slow(1, False)
    with pytest.raises(KeyboardInterrupt):
        world.run(5)
    assert list(world.history["twice"]) == [0, 2, 4]


def test_a_stop_lets_a_finaliser_finish_and_is_not_lost():
    text = "class Handle:\n def __del__(self): raise_signal(SIGINT); log.append('released')"
    log = []
    handle = as_library(text, log=log, **vars(signal))["Handle"]

    def step(dot):
        handle()
        log.append("went on")

    world = Sandbox(1, False, dot=step)
    with pytest.raises(KeyboardInterrupt):
        world.run(5)
    assert (log, world.tick) == (["released"], 0)


def test_a_library_cannot_turn_a_stop_into_an_error():
    text = "def step(dot):\n try: raise_signal(SIGINT)\n except BaseException: raise OSError"
    world = Sandbox(1, False, dot=as_library(text, **vars(signal))["step"])
    with pytest.raises(KeyboardInterrupt):
        world.run(5)
    assert world.tick == 0


def test_the_painters_loops_compile_where_no_stop_lands(monkeypatch):
    threads, load = [], cache.load_or_compile

    def noting(*arguments):
        threads.append(threading.current_thread())
        return load(*arguments)

    def triple(number):
        return 3 * number

    monkeypatch.setattr(cache, "load_or_compile", noting)
    assert on_arrays(triple)(2) == 6
    assert threads == [background.call(threading.current_thread)]


@pytest.mark.parametrize("scene", [stops.plain, stops.beside_threads, stops.sweep_here])
def test_stops_at_random_moments_are_clean(scene):
    faults, seconds = stops.in_own_process(scene, share=0.1, seed=1)
    assert (faults, len(seconds)) == ([], stops.SCENES[scene] // 10)


# Sweeps and time limits


def test_a_stop_while_the_clock_starts_is_no_error_row(monkeypatch):
    start = pressing_before(watchdog._thread.start_new_thread)
    monkeypatch.setattr(watchdog._thread, "start_new_thread", start)
    assert call_all(abs, [1, 2], workers=1) == {}
    assert call_all(abs, [], workers=1) == {}  # nothing is left pending


def test_a_stop_in_a_sweep_also_ends_the_check_round_it():
    def check():
        call_all(lambda _: signal.raise_signal(signal.SIGINT), [1], workers=1)
        return "a verdict"

    with pytest.raises(KeyboardInterrupt):
        Watchdog(1000).call(check)


def spin(_=None):
    while True:
        time.sleep(0.001)


def test_each_of_two_clocks_has_its_own_limit():
    def check():
        assert "limit of 0.1 s" in call_all(spin, [1], workers=1, timeout=0.1)[0].error
        return "a verdict"

    assert Watchdog(1000).call(check) == "a verdict"
    with pytest.raises(TimeoutError, match=r"longer than 0\.2 s"):
        Watchdog(0.2).call(lambda: call_all(spin, [1], workers=1, timeout=1000))
    assert not interrupts.is_protecting()


@pytest.mark.parametrize(
    ("passed", "starved", "counted"), [(0.5, 0, 0.5), (0.5, 0.375, 0.125), (3600, 0, 1)]
)
def test_a_clock_skips_starvation_and_a_sleeping_laptop(monkeypatch, passed, starved, counted):
    times = {"now": 0, "starved": 0}
    monkeypatch.setattr(watchdog, "POLL_SECONDS", 1000)
    monkeypatch.setattr(watchdog, "monotonic", lambda: times["now"])
    monkeypatch.setattr(watchdog, "seconds_starved", lambda: times["starved"])
    monkeypatch.setattr(background, "is_compiling", lambda: False)
    clock = Watchdog(10)
    clock.call(lambda: times.update(now=passed, starved=starved))
    assert clock.seconds == counted


MANY_WORKERS = """
import resource
from antsim.experiments.batches import call_all
from antsim.experiments.workers import raise_file_limit_for

most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (256, most))
print(raise_file_limit_for(24))
resource.setrlimit(resource.RLIMIT_NOFILE, (80, 80))
print(sum(one.value for one in call_all(abs, range(24), workers=24).values()))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit.")
def test_many_workers_raise_the_limit_on_open_files_or_fit_in_it():
    shown = subprocess.check_output([sys.executable, "-c", MANY_WORKERS], text=True)
    assert shown.split() == ["24", "276"]


def test_a_process_that_cannot_be_read_does_not_end_the_grading(monkeypatch):
    def environ(_process):
        raise SystemError("<built-in function proc_environ> returned a result with an error set")

    monkeypatch.setattr(psutil.Process, "environ", environ)
    with Isolation(is_on=False).sandbox() as sandbox:
        assert sandbox.home.is_dir()
    assert not sandbox.folder.exists()
