"""The one thread on which Numba compiles. Compiling cannot be interrupted, but waiting can."""

import functools
import os
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from antsim.support import interrupts

Result = TypeVar("Result")

POLL_SECONDS = 0.05

_unfinished: list[Future[Any]] = []  # in the order in which they will be done


@functools.cache
def _executor() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "antsim-compiler")


@interrupts.protected
def submit(function: Callable[..., Result], *args: Any) -> Future[Result]:
    future = _executor().submit(function, *args)
    _unfinished.append(future)
    future.add_done_callback(_unfinished.remove)
    return future


def is_compiling() -> bool:
    return bool(_unfinished)


def place_of(future: Future[Any]) -> int:
    """How many things the thread has to compile until this one is done."""
    waiting = _unfinished.copy()
    return waiting.index(future) + 1 if future in waiting else 0


@interrupts.protected
def wait_for(future: Future[Result]) -> Future[Result]:
    while not future.done():
        interrupts.check()
        wait([future], timeout=POLL_SECONDS)
    return future


@interrupts.protected
def call(function: Callable[..., Result], *args: Any) -> Result:
    return wait_for(submit(function, *args)).result()


def _finish_all() -> None:
    wait(list(_unfinished))


def _start_afresh() -> None:
    _executor.cache_clear()
    _unfinished.clear()


if sys.platform != "win32":  # a forked process inherits neither the thread nor its work
    os.register_at_fork(before=_finish_all, after_in_child=_start_afresh)
