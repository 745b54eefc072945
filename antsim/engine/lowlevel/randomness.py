"""Random numbers. Each agent has its own stream, so the order of turns cannot matter."""

import math
import random
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext

import numpy as np

from antsim.compiler.library.twister import Twister
from antsim.compiler.native_functions import native_function
from antsim.compiler.primitives import multiply_add
from antsim.engine.lowlevel.records import Body, Numbers
from antsim.support.locks import FairLock

RANDOM_MODULES_LOCK = FairLock("plain Python in another world")  # all threads share `random`

NOTHING_TO_CHOOSE = (
    "There is nothing to choose from. Test with `if` that there is something. `nearby` finds only "
    "those in sight, while `anyone(Kind)` picks from the whole world."
)

# SplitMix64, cut to 63 bits so that its numbers are never negative in native code.
STEP = 0x1E3779B97F4A7C15


def scramble(bits: int) -> int:
    bits = multiply_add(bits ^ (bits >> 30), 0x3F58476D1CE4E5B9, 0)
    bits = multiply_add(bits ^ (bits >> 27), 0x14D049BB133111EB, 0)
    return bits ^ (bits >> 31)


def advanced(stream: int) -> int:
    return multiply_add(1, stream, STEP)


def new_stream(seed: int, owner: int) -> int:
    return scramble(multiply_add(owner, STEP, scramble(advanced(seed))))


def between(stream: int, low: float, high: float) -> float:
    if not math.isfinite(high - low):
        raise ValueError(f"`random` needs two finite numbers, but got {low} and {high}.")
    if low > 1 and high == 1:
        raise ValueError(f"`random` needs both ends of its range: write `random(0, {low:g})`.")
    return low + (high - low) * ((scramble(stream) >> 10) * 2.0**-53)


@native_function
def draw(body: Body, low: float, high: float) -> float:
    stream = advanced(body._stream)
    number = between(stream, low, high)
    body._stream = stream
    return number


@native_function
def draw_index(body: Body, count: int) -> int:
    """A whole number below `count`."""
    if count < 1:
        raise ValueError(NOTHING_TO_CHOOSE)
    return min(int(draw(body, 0, count)), count - 1)


@native_function
def draw_for_world(numbers: Numbers, low: float, high: float) -> float:
    stream = advanced(numbers._stream)
    number = between(stream, low, high)
    numbers._stream = stream
    return number


def seed_for(seed: int, tick: int, purpose: int) -> int:
    return new_stream(new_stream(seed, tick), purpose)


@contextmanager
def borrowed_modules() -> Iterator[None]:
    """Hand `random` and `numpy.random` back untouched."""
    with RANDOM_MODULES_LOCK.held():
        states = random.getstate(), np.random.get_state(legacy=False)
        try:
            yield
        finally:
            random.setstate(states[0])
            np.random.set_state(states[1])


class Loan(threading.local):
    """Saving the modules' states is ten times as slow as seeding, so a run seldom does it."""

    stack: ExitStack | None = None  # while a run is between its calls of a user's code
    is_borrowed = False

    @contextmanager
    def for_a_run(self) -> Iterator[None]:
        outer = self.stack, self.is_borrowed
        try:
            self.is_borrowed = False
            with ExitStack() as self.stack:
                yield
        finally:
            self.stack, self.is_borrowed = outer

    def hand_back(self) -> None:
        """Call this before a wait, so that other threads need not wait too."""
        if self.stack:
            self.is_borrowed = False
            self.stack.close()


LOAN = Loan()


@contextmanager
def seeded_modules(seed: int, tick: int, purpose: int) -> Iterator[None]:
    """Make `random` and `numpy.random` repeat with the world."""
    stream, stack = seed_for(seed, tick, purpose), LOAN.stack
    if stack and not LOAN.is_borrowed:
        stack.enter_context(borrowed_modules())
        LOAN.is_borrowed = True
    with nullcontext() if stack else borrowed_modules():
        try:
            LOAN.stack = None  # a seeding inside this one must hand back what it finds
            random.seed(stream)
            np.random.seed(stream % 2**32)
            yield
        finally:
            LOAN.stack = stack


@contextmanager
def continuing(twister: Twister, position: int) -> Iterator[None]:
    """Let `random` draw for a call that native code has handed back, which then goes on from it."""
    with RANDOM_MODULES_LOCK.held():
        state, stack = random.getstate(), LOAN.stack
        try:
            LOAN.stack = None
            twister.hand_back(position)
            yield
            twister.take_over(random)
        finally:
            LOAN.stack = stack
            random.setstate(state)
