"""The workers that fill the cache while Jupyter opens."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from antsim.classroom.compiling_ahead import compile_ahead, marker_for

pytestmark = pytest.mark.slow

STARTER = """
from antsim.classroom.compiling_ahead import compile_ahead
print(*(worker.pid for worker in compile_ahead("first-ant")), flush=True)
input()
"""


def is_working(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def within(seconds, condition):
    end = time.monotonic() + seconds
    while not condition() and time.monotonic() < end:
        time.sleep(0.1)
    return condition()


def test_workers_end_with_a_killed_server_and_the_next_start_goes_on(tmp_path, monkeypatch):
    monkeypatch.setenv("ANTSIM_CACHE", str(tmp_path))
    monkeypatch.setenv("NUMBA_NUM_THREADS", "2")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", STARTER], **pipes) as server:
        workers = [psutil.Process(int(pid)) for pid in server.stdout.readline().split()]
        assert workers
        assert within(90, lambda: any(tmp_path.glob("*/*.lock")))
        server.kill()
    assert within(30, lambda: not any(map(is_working, workers)))
    assert not marker_for(["first-ant"]).exists()


def test_the_work_is_done_once_whatever_lies_in_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "random.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path)
    marker_for(["boids"]).unlink(missing_ok=True)
    assert {worker.wait(300) for worker in compile_ahead("boids")} == {0}
    assert compile_ahead("boids") == []
