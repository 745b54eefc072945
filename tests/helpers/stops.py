"""Presses the stop button at random moments, and counts every stop that is not clean.

A clean stop is a KeyboardInterrupt with none of antsim's frames, or a sweep's table of finished
runs. Afterwards the world must equal one that was never stopped. The seed sets the delays, but
where a stop lands also depends on the machine. Each scene has its own process and a watchdog.
"""

import _thread
import faulthandler
import io
import itertools
import json
import linecache
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from contextlib import redirect_stderr
from functools import partial

import pytest

import antsim
from antsim import Agent, Field, World, parameter, request
from antsim.engine.world import simulation_of
from antsim.support.progress import SILENT

HANG_SECONDS = 120  # without a stop or a finished comparison
GRACE_SECONDS = 2  # for a stop to arrive after the work has ended


class Button:
    """Presses stop as Jupyter does, and keeps what came of it."""

    def __init__(self, seed, whole_group=False):
        self.random, self.whole_group = random.Random(seed), whole_group
        self.faults, self.seconds = [], []
        self.pressed_at = None

    def press(self):
        self.pressed_at = time.monotonic()
        if sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
        elif self.whole_group:
            os.killpg(os.getpid(), signal.SIGINT)
        else:
            os.kill(os.getpid(), signal.SIGINT)

    def stop(self, work, longest_delay):
        """Repeat the work until it is stopped. It returns True if it has taken the stop itself."""
        self.pressed_at = None
        timer = threading.Timer(self.random.uniform(0, longest_delay), self.press_once_working)
        self.working = threading.Lock()
        self.working.acquire()
        timer.start()
        try:
            self.working.release()
            self.repeat(work)
        except KeyboardInterrupt as stop:
            files = [frame.filename for frame in traceback.extract_tb(stop.__traceback__)]
            self.expect(not any(name.startswith(antsim.__path__[0]) for name in files), files)
        except Exception:
            self.faults.append(traceback.format_exc())
        timer.cancel()
        timer.join()
        self.seconds.append(time.monotonic() - (self.pressed_at or time.monotonic()))
        self.expect(sys.gettrace() is None, "Tracing was left on.")
        self.on_progress()

    def press_once_working(self):
        with self.working:
            self.press()

    def repeat(self, work):
        while not self.pressed_at:
            if work() is True:
                return
        time.sleep(GRACE_SECONDS)
        self.faults.append("The stop was swallowed.")

    def expect(self, is_right, fault):
        if not is_right:
            self.faults.append(str(fault))

    def on_progress(self):
        """The watchdog's place."""


def interrupted(world, ticks, after=0.2):
    timer = threading.Timer(after, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        world.run(ticks)
    timer.join()


class Cow(Agent):
    meals: int = 0
    diary: list = []  # noqa: RUF012 (each cow gets its own)

    def step(self):
        for angle in range(-90, 91, 30):
            if self.sense("grass", angle, 2) > 0.5:
                self.turn(angle / 10)
        self.diary.append(random.random())
        del self.diary[:-3]
        self.forward(sum(self.diary) / 3)
        self.eat()

    @request
    def eat(self):
        self.meals += self.harvest("grass", 0.3) > 0.2


class Meadow(World):
    """A student's world, with plain Python in every hook."""

    kinds = (Cow,)
    size = 30
    births: int = 0
    cow = parameter(Cow)

    def behaviours(self):
        return {Cow: self.cow}

    def fields(self):
        return {"grass": Field(growth=0.01, most=1)}

    def setup(self):
        self.add(Cow, 20)

    def update(self):
        self.agents(Cow)[0].die()
        self.add(Cow, x=random.uniform(0, 29))
        self.births += 1

    def measures(self):
        return {"meals": sum(cow.meals for cow in self.agents(Cow)), "births": self.births}

    def finished(self):
        return not self.count(Cow)


def state_of(world):
    columns = [world.column(kind, name) for kind in world.kinds for name in ("id", "x", "heading")]
    arrays = [
        *columns,
        *simulation_of(world).recorded().values(),
        *map(world.field, world.fields()),
    ]
    return [array.tobytes() for array in arrays]


def compare(button, world):
    calm = world.restarted()
    calm.run(world.tick)
    button.expect(state_of(world) == state_of(calm), f"{world} differs from one never stopped.")
    button.on_progress()


def stop_runs(button, world, stops, longest_delay=0.02):
    for _ in range(stops):
        if world.over:
            compare(button, world)
            world = world.restarted()
        button.stop(partial(world.run, 10**9), longest_delay)
    compare(button, world)


# The scenes


def plain(button, stops):
    stop_runs(button, Meadow(1, compiled=False), stops)


def compiled(button, stops):
    for threads in 1, 2:
        world = antsim.scenario("standard", seed=1, threads=threads)
        world.compile()
        stop_runs(button, world, stops // 2)


def built_in_worlds(button, stops):
    names = ["arena", "boids-food-chain", "hunting", "silverfish", "sandkings-deadly"]
    for name, is_compiled in itertools.product(names, (False, True)):
        world = antsim.scenario(name, seed=1, compiled=is_compiled)
        world.compile()
        stop_runs(button, world, stops // 10, 0.05)


def beside_threads(button, stops):
    """One more thread runs the same world, one reads it, and one runs another."""
    world, other, done = Meadow(1), Meadow(2), threading.Event()

    def repeat(work):
        SILENT.set(True)
        while not done.wait(0.002):
            work()

    works = world.step, simulation_of(world).recorded, other.step
    threads = [threading.Thread(target=repeat, args=(work,)) for work in works]
    for thread in threads:
        thread.start()
    for _ in range(stops):
        button.stop(partial(world.run, 10**9), 0.03)
    done.set()
    for thread in threads:
        thread.join()
    compare(button, world)
    compare(button, other)


def new_behaviour():
    """The time in its text keeps it out of every cache."""
    now = time.time_ns()
    name = f"<cell-{now}>"
    text = f"def graze(cow):\n    cow.turn(cow.random(-9, 9.{now % 10**14}))\n    cow.forward()\n"
    linecache.cache[name] = len(text), None, text.splitlines(keepends=True), name
    exec(compile(text, name, "exec"), names := {})
    return names["graze"]


def compiling(button, stops):
    """Each world is compiled until that succeeds, and has to work afterwards."""
    worlds = [Meadow(1, cow=new_behaviour())]

    def compile_one():
        worlds[-1].compile()
        worlds.append(Meadow(1, cow=new_behaviour()))

    for _ in range(stops):
        button.stop(compile_one, 0.2)
    for world in worlds:
        button.expect(world.engine.all_compiled, world.engine)
        world.run(3)
        compare(button, world)


def first_start(button, stops):
    """With an empty cache, the engine and then the painter have to be compiled."""
    for _ in range(stops * 2 // 3):
        button.stop(lambda: Meadow(1).run(10**9), 0.3)
    world = antsim.scenario("street", seed=1, compiled=False)
    for _ in range(stops - stops * 2 // 3):
        button.stop(world.picture, 0.2)
    button.expect(world.picture() == world.restarted().picture(), "The picture differs.")
    stop_runs(button, world, 0)


def stop_sweeps(button, stops, longest_delay, **where):
    sweep = partial(antsim.sweep, Meadow, ticks=3, compiled=False)
    tables = []

    def stopped_sweep():
        with redirect_stderr(io.StringIO()) as told:
            tables.append(sweep(seeds=20_000, **where))
        return "Stopped" in told.getvalue()

    sweep(seeds=1, workers=1)
    for _ in range(stops):
        button.stop(stopped_sweep, longest_delay)
    calm = sweep(seeds=1 + max([0, *(table["seed"].max() for table in tables)]), workers=1)
    for table in tables:
        button.expect(table["error"].isna().all(), table["error"].dropna())
        is_same = list(table.get("meals", [])) == [calm["meals"][seed] for seed in table["seed"]]
        button.expect(is_same, "A row of a stopped sweep differs.")


def sweep_here(button, stops):
    stop_sweeps(button, stops, 0.15, workers=1)


def sweep_on_workers(button, stops):
    stop_sweeps(button, stops, 4, workers=2)


SCENES = {
    plain: 200,
    compiled: 150,
    built_in_worlds: 150,
    beside_threads: 100,
    compiling: 150,
    first_start: 90,
    sweep_here: 130,
    sweep_on_workers: 30,
}


def play(scene, stops, seed):
    """In the scene's own process."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    SILENT.set(True)
    button = Button(seed, whole_group=True)
    button.on_progress = partial(faulthandler.dump_traceback_later, HANG_SECONDS, exit=True)
    sys.unraisablehook = lambda lost: button.faults.append(f"Lost: {lost.exc_value!r}")
    threading.excepthook = lambda lost: button.faults.append(f"In a thread: {lost.exc_value!r}")
    button.on_progress()
    scene(button, stops)
    print(json.dumps([button.faults, button.seconds]))


def in_own_process(scene, share, seed):
    command = [sys.executable, "-m", "tests.helpers.stops", scene.__name__]
    with tempfile.TemporaryDirectory() as empty:
        result = subprocess.run(
            [*command, str(round(SCENES[scene] * share)), str(seed)],
            env=os.environ | ({"ANTSIM_CACHE": empty} if scene is first_start else {}),
            capture_output=True,
            text=True,
            start_new_session=True,  # the button is for its process group alone
        )
    if result.returncode:
        return [f"It hung or crashed:\n{result.stderr}"], []
    faults, seconds = json.loads(result.stdout.splitlines()[-1])
    return faults + [result.stderr] * bool(result.stderr), seconds


if __name__ == "__main__":
    play(globals()[sys.argv[1]], int(sys.argv[2]), int(sys.argv[3]))
