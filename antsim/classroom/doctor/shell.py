"""Commands: those that the doctor runs, and those that it asks people to type."""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

WINDOWS = sys.platform == "win32"
TIMEOUT_SECONDS = 600  # a whole class may be compiling on one machine

Word = str | Path


def typed(*words: Word) -> str:
    """As it must be typed, with quotes round spaces."""
    return (subprocess.list2cmdline if WINDOWS else shlex.join)(map(str, words))


def set_variable(name: str, value: Word) -> str:
    if WINDOWS:  # in PowerShell
        return "$env:{} = '{}'".format(name, str(value).replace("'", "''"))
    return f"export {name}={typed(value)}"


def unset_variable(name: str) -> str:
    return f"Remove-Item Env:{name}" if WINDOWS else f"unset {name}"


def move(path: Path, target: Path) -> str:
    """It replaces nothing."""
    while os.path.lexists(target):
        target = target.with_stem(f"{target.stem}_2")
    return typed("move" if WINDOWS else "mv", path, target)


def install(python: Word, *arguments: str) -> str:
    """An environment that uv has made has no pip."""
    if run(python, "-m", "pip", "--version").returncode == 0:
        return typed(python, "-m", "pip", "install", *arguments)
    return typed("uv", "pip", "install", "--python", python, *arguments)


def run(*words: Word, text: str = "", **variables: str) -> subprocess.CompletedProcess[str]:
    """In an empty folder, so that no file of the user's stands in for a module."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            return subprocess.run(
                words,
                input=text,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                cwd=folder,
                env=os.environ | {"PYTHONIOENCODING": "utf-8"} | variables,
                timeout=TIMEOUT_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            return subprocess.CompletedProcess(words, 1, "", str(error))


def last_words(result: subprocess.CompletedProcess[str]) -> str:
    return result.stderr.strip().rpartition("\n")[2] or f"It ended with {result.returncode}."
