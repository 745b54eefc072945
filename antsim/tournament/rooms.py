"""Calls inside.py in a sandbox. What a call has compiled is kept for later ones on this machine."""

import contextlib
import functools
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

from antsim.classroom.sandbox.bubblewrap import Room, Sandbox
from antsim.classroom.sandbox.caches import warm_cache
from antsim.classroom.sandbox.limits import MEGABYTE, OverLimit, Watch
from antsim.support.files import write_whole
from antsim.support.fingerprints import fingerprint
from antsim.support.paths import PACKAGE_FOLDER
from antsim.tournament.entries import Entry, Foul

COMPILING = 180  # seconds for one entry; usual is 15
FURTHER = 20  # seconds for each further entry in the same process; usual is 5
WARMING_UP = 600
PARTS = ("arena", "entries")
GLANCE = 0.2  # seconds between two looks at the limits
LONGEST_ANSWER = 64 * MEGABYTE


def call(
    sandbox: Sandbox,
    task: str,
    arguments: Sequence[Any],
    seconds: float,
    caches: Sequence[Path] = (),
    keep: Path | None = None,
) -> Any:
    """Raises `Foul` or `OverLimit`. With `keep`, what it adds to the caches is copied there."""
    with sandbox.room() as room:
        cache = room.folder / "cache"
        for folder in caches:
            shutil.copytree(folder, cache, dirs_exist_ok=True)
        before = set(cache.rglob("*"))
        value = call_in(room, task, arguments, seconds)
        if keep:
            keep.mkdir(parents=True, exist_ok=True)
            for path in filter(Path.is_file, set(cache.rglob("*")) - before):
                write_whole(keep / path.relative_to(cache), path.read_bytes())
        return value


def call_in(room: Room, task: str, arguments: Sequence[Any], seconds: float) -> Any:
    # Files without names, since the sandbox could put a link in place of one that has a name.
    with contextlib.ExitStack() as stack:
        question, answer, errors = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(3))
        question.write(json.dumps([task, arguments]).encode())
        question.seek(0)
        command = room.command([sys.executable, "-m", "antsim.tournament.inside"])
        streams: Any = {"stdin": question, "stdout": answer, "stderr": errors}
        process = subprocess.Popen(command, env=room.environment(), cwd=room.home, **streams)
        stack.callback(process.wait)
        stack.callback(process.kill)
        wait_for(process, Watch(process.pid, room.folder, seconds))
        return value_in(answer, errors)


def wait_for(process: subprocess.Popen[Any], watch: Watch) -> None:
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(GLANCE)
            return
        watch.look()


def value_in(answer: IO[bytes], errors: IO[bytes]) -> Any:
    answer.seek(0)
    with contextlib.suppress(ValueError, RecursionError):
        match json.loads(answer.read(LONGEST_ANSWER)):
            case {"value": value}:
                return value
            case {"foul": str(reason)}:
                raise Foul(reason[:2000])
    errors.seek(max(0, errors.seek(0, 2) - 300))
    last_words = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
    raise OverLimit(f"It crashed Python, or ended it. {last_words}".strip())


@functools.cache
def arena_caches(sandbox: Sandbox) -> tuple[Path, ...]:
    """The engine's, the arena's and the entries'. Without a sandbox, the usual cache serves."""
    engine = warm_cache(sandbox)
    if engine is None:
        return ()
    sources = [*PACKAGE_FOLDER.glob("models/ants/*.py"), PACKAGE_FOLDER / "tournament/counting.py"]
    digest = fingerprint(files=sources, digits=16)
    arena, entries = (engine.with_name(f"{engine.name}-{digest}-{part}") for part in PARTS)
    if not entries.is_dir():
        call(sandbox, "warm_up", [], WARMING_UP, [engine], keep=arena)
        entries.mkdir(exist_ok=True)
    return engine, arena, entries


def admit(sandbox: Sandbox, entries: Sequence[Entry]) -> list[dict[str, str]]:
    """Vet and compile entries, where no notebook has run. Gives a name and motto, or a reason.

    They share a process, since compiling the ant's verbs takes longer than compiling an entry.
    """
    caches, seconds = arena_caches(sandbox), COMPILING + FURTHER * (len(entries) - 1)
    arguments, keep = [list(map(asdict, entries))], caches[-1] if caches else None
    try:
        verdicts: list[dict[str, str]] = call(sandbox, "admit", arguments, seconds, caches, keep)
    except OverLimit as limit:
        if len(entries) == 1:
            return [{"reason": f"It could not be compiled. {limit}"}]
        return [admit(sandbox, [entry])[0] for entry in entries]
    for entry in entries if keep else ():
        (caches[-1] / entry.digest).touch()
    return verdicts


def caches_for(sandbox: Sandbox, entries: Sequence[Entry]) -> tuple[Path, ...]:
    """A machine of a cluster compiles an entry when it first meets it."""
    caches = arena_caches(sandbox)
    if caches and (new := [one for one in entries if not (caches[-1] / one.digest).exists()]):
        admit(sandbox, new)
    return caches
