"""The cache of native code: shared by many processes, damaged, unwritable or full."""

import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from antsim.compiler.backend import cache
from antsim.compiler.backend.arrays import on_arrays
from antsim.support.files import draft_for

HOLDER = (
    "import locket, sys; lock = locket.lock_file(sys.argv[1]); lock.acquire(); print(); input()"
)
# Both ways to native code, in a process that says what it had to compile.
STARTER = """
from antsim.compiler import native_functions
from antsim.compiler.backend import cache
from antsim.engine.space.diffusion import steps_from
save = cache.save
cache.save = lambda path, result: (print(path.name), save(path, result))
print(flush=True)
input()
assert native_functions.NATIVE_FUNCTIONS[0].start_loading().result()
assert steps_from(0, 5, True) == (4, 1)
"""


def double(number):
    return 2 * number


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv("ANTSIM_CACHE", str(tmp_path / "Zoë's cache"))
    return cache.cache_folder() / cache.ENTRIES


@pytest.fixture
def compiled(entries, monkeypatch):
    """The entries that had to be compiled."""
    paths, save = [], cache.save
    monkeypatch.setattr(cache, "save", lambda path, code: (paths.append(path), save(path, code)))
    return paths


@pytest.fixture
def holder(compiled):
    """Another process, which is in the middle of compiling `double`."""
    on_arrays(double)(1)
    entry = compiled.pop()
    entry.unlink()
    with python(HOLDER, entry.with_suffix(".lock")) as process:
        process.stdout.readline()
        yield process
        process.kill()


def python(code, *arguments):
    command = [sys.executable, "-u", "-c", code, *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_each_signature_is_compiled_once(compiled):
    for _ in range(2):
        assert [repr(on_arrays(double)(number)) for number in (2, 2.25)] == ["4", "4.5"]
    assert len(compiled) == 2


def test_an_edited_file_is_compiled_again(compiled, tmp_path):
    source = tmp_path / "loops.py"
    for factor in 2, 3:
        source.write_text(f"def scale(number): return {factor} * number")
        names = {"__name__": __name__}
        exec(compile(source.read_text(), source, "exec"), names)
        assert on_arrays(names["scale"])(1) == factor


def test_an_edited_back_end_compiles_everything_again(compiled, monkeypatch):
    on_arrays(double)(1)
    monkeypatch.setattr(cache, "TOOLCHAIN", "another")
    on_arrays(double)(1)
    assert len(compiled) == 2


@pytest.mark.parametrize("damage", ["empty", "cut short", "one bit"])
def test_a_damaged_entry_is_replaced(compiled, damage):
    on_arrays(double)(1)
    content = bytearray(compiled[0].read_bytes())
    middle = len(content) // 2
    if damage == "one bit":
        content[middle] ^= 1
    else:
        del content[0 if damage == "empty" else middle :]
    compiled[0].write_bytes(content)
    assert on_arrays(double)(2) == on_arrays(double)(2) == 4
    assert len(compiled) == 2


def test_it_works_where_nothing_can_be_written(entries):
    entries.parent.write_text("a file, which stops root too")
    assert on_arrays(double)(2) == 4


def test_an_administrators_cache_serves_everyone(compiled, entries, tmp_path, monkeypatch):
    on_arrays(double)(1)
    monkeypatch.setattr(cache, "SHARED", entries.parent.rename(tmp_path / "shared"))
    assert on_arrays(double)(2) == 4
    assert len(compiled) == 1


def test_processes_that_start_at_once_compile_each_entry_once(entries):
    processes = [python(STARTER) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    names = [name for process in processes for name in process.communicate()[0].split()]
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert len(names) == 2
    assert sorted(names) == sorted(os.listdir(entries))


def test_a_crash_frees_those_who_wait(holder):
    start = time.monotonic()
    threading.Timer(0.3, holder.kill).start()
    assert on_arrays(double)(2) == 4
    assert 0.3 < time.monotonic() - start < cache.LOCK_TIMEOUT_SECONDS


def test_nobody_waits_for_ever(holder, monkeypatch):
    monkeypatch.setattr(cache, "LOCK_TIMEOUT_SECONDS", 0.2)
    assert on_arrays(double)(2) == 4
    assert holder.poll() is None


def test_the_stop_button_ends_the_wait(holder):
    function = on_arrays(double)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        function(2)
    holder.kill()
    assert function(2) == 4


def test_the_entries_that_were_used_last_are_kept(compiled, entries, monkeypatch):
    on_arrays(double)(1)
    on_arrays(double)(1.0)
    (entries / "notes.txt").write_text("not an entry")
    for age, path in enumerate([entries / "notes.txt", *compiled]):
        os.utime(path, (age, age))
    on_arrays(double)(1)
    monkeypatch.setattr(cache, "MOST_BYTES", compiled[0].stat().st_size)
    cache.prune.cache_clear()
    on_arrays(double)(1j)
    assert set(entries.iterdir()) == {compiled[0], compiled[2], entries / "notes.txt"}


def test_drafts_that_a_crash_has_left_are_pruned_too(entries, monkeypatch):
    entries.mkdir(parents=True)
    with draft_for(entries / "entry") as draft:
        pass
    draft.write_text("half an entry")
    monkeypatch.setattr(cache, "MOST_BYTES", 0)
    cache.prune(entries)
    assert not draft.exists()
