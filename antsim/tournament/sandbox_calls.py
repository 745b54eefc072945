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

from antsim.classroom.sandbox.bubblewrap import Isolation, Sandbox
from antsim.classroom.sandbox.caches import warm_cache
from antsim.classroom.sandbox.limits import MEGABYTE, LimitMonitor, OverLimit
from antsim.support.files import write_whole
from antsim.support.fingerprints import fingerprint
from antsim.support.paths import PACKAGE_FOLDER
from antsim.tournament.entries import Entry, RuleViolation

COMPILE_SECONDS = 180  # seconds for one entry; usual is 15
FURTHER_COMPILE_SECONDS = 20  # seconds for each further entry in the same process; usual is 5
WARM_UP_SECONDS = 600
PARTS = ("arena", "entries")
GLANCE = 0.2  # seconds between two looks at the limits
MAX_ANSWER_BYTES = 64 * MEGABYTE


def call(
    isolation: Isolation,
    task: str,
    arguments: Sequence[Any],
    seconds: float,
    caches: Sequence[Path] = (),
    keep: Path | None = None,
) -> Any:
    """Raises `RuleViolation` or `OverLimit`. Newly compiled code is copied to `keep`."""
    with isolation.sandbox() as sandbox:
        cache = sandbox.folder / "cache"
        for folder in caches:
            shutil.copytree(folder, cache, dirs_exist_ok=True)
        before = set(cache.rglob("*"))
        value = call_in(sandbox, task, arguments, seconds)
        if keep:
            keep.mkdir(parents=True, exist_ok=True)
            for path in filter(Path.is_file, set(cache.rglob("*")) - before):
                write_whole(keep / path.relative_to(cache), path.read_bytes())
        return value


def call_in(sandbox: Sandbox, task: str, arguments: Sequence[Any], seconds: float) -> Any:
    # Files without names, since the sandbox could put a link in place of one that has a name.
    with contextlib.ExitStack() as stack:
        question, answer, errors = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(3))
        question.write(json.dumps([task, arguments]).encode())
        question.seek(0)
        command = sandbox.command([sys.executable, "-m", "antsim.tournament.in_sandbox"])
        streams: Any = {"stdin": question, "stdout": answer, "stderr": errors}
        process = subprocess.Popen(command, env=sandbox.environment(), cwd=sandbox.home, **streams)
        stack.callback(process.wait)
        stack.callback(process.kill)
        wait_for(process, LimitMonitor(process.pid, sandbox.folder, seconds))
        return value_in(answer, errors)


def wait_for(process: subprocess.Popen[Any], monitor: LimitMonitor) -> None:
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(GLANCE)
            return
        monitor.check()


def value_in(answer: IO[bytes], errors: IO[bytes]) -> Any:
    answer.seek(0)
    with contextlib.suppress(ValueError, RecursionError):
        match json.loads(answer.read(MAX_ANSWER_BYTES)):
            case {"value": value}:
                return value
            case {"violation": str(reason)}:
                raise RuleViolation(reason[:2000])
    errors.seek(max(0, errors.seek(0, 2) - 300))
    last_words = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
    raise OverLimit(f"It crashed Python, or ended it. {last_words}".strip())


@functools.cache
def arena_caches(isolation: Isolation) -> tuple[Path, ...]:
    """The engine's, the arena's and the entries'. Without a sandbox, the usual cache serves."""
    engine = warm_cache(isolation)
    if engine is None:
        return ()
    sources = [*PACKAGE_FOLDER.glob("models/ants/*.py"), PACKAGE_FOLDER / "tournament/counting.py"]
    digest = fingerprint(files=sources, digits=16)
    arena, entries = (engine.with_name(f"{engine.name}-{digest}-{part}") for part in PARTS)
    if not entries.is_dir():
        call(isolation, "warm_up", [], WARM_UP_SECONDS, [engine], keep=arena)
        entries.mkdir(exist_ok=True)
    return engine, arena, entries


def admit(isolation: Isolation, entries: Sequence[Entry]) -> list[dict[str, str]]:
    """Vet and compile entries, where no notebook has run. Gives a name and motto, or a reason.

    They share a process, since compiling the ant's verbs takes longer than compiling an entry.
    """
    caches, seconds = (
        arena_caches(isolation),
        COMPILE_SECONDS + FURTHER_COMPILE_SECONDS * (len(entries) - 1),
    )
    arguments, keep = [list(map(asdict, entries))], caches[-1] if caches else None
    try:
        verdicts: list[dict[str, str]] = call(isolation, "admit", arguments, seconds, caches, keep)
    except OverLimit as limit:
        if len(entries) == 1:
            return [{"reason": f"It could not be compiled. {limit}"}]
        return [admit(isolation, [entry])[0] for entry in entries]
    for entry in entries if keep else ():
        (caches[-1] / entry.digest).touch()
    return verdicts


def caches_for(isolation: Isolation, entries: Sequence[Entry]) -> tuple[Path, ...]:
    """A machine of a cluster compiles an entry when it first meets it."""
    caches = arena_caches(isolation)
    if caches and (new := [one for one in entries if not (caches[-1] / one.digest).exists()]):
        admit(isolation, new)
    return caches
