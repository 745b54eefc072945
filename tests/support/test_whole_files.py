"""A file is whole or absent, and a failed write leaves the earlier one."""

import os
import subprocess
import sys

import pytest

from antsim.engine.runtime.warm_up import load_engine
from antsim.support.files import whole_file, write_whole

posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX limits and links.")
KILLED = """import os, pathlib
from antsim.support.files import whole_file
with whole_file(pathlib.Path("a")) as file:
    file.write(b"half" * 10_000)
    os._exit(1)"""


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def antsim_with_little_room(folder, *words):
    """Past this limit a write fails, as it does on a full disk."""
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    load_engine()
    command = [sys.executable, "-B", "-m", "antsim", *words]
    return subprocess.run(command, cwd=folder, preexec_fn=limit, capture_output=True, text=True)


def test_a_stop_leaves_the_earlier_file_and_nothing_else(tmp_path):
    write_whole(tmp_path / "a", b"good")
    with pytest.raises(KeyboardInterrupt), whole_file(tmp_path / "a") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"a": b"good"}


def test_a_killed_process_leaves_the_earlier_file(tmp_path):
    write_whole(tmp_path / "a", b"good")
    assert subprocess.run([sys.executable, "-c", KILLED], cwd=tmp_path).returncode == 1
    assert (tmp_path / "a").read_bytes() == b"good"


@posix_only
def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write_whole(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@posix_only
def test_a_pipe_is_written_to(tmp_path):
    result = antsim_with_little_room(tmp_path, "run", "first-ant", "--csv", "/dev/stdout")
    assert "\n1000," in result.stdout, result.stderr


@posix_only
@pytest.mark.parametrize("kind", ["csv", "png", "gif"])
def test_a_full_disk_leaves_the_earlier_result_and_names_it(tmp_path, kind):
    name = f"run.{kind}"
    (tmp_path / name).write_bytes(b"good")
    result = antsim_with_little_room(tmp_path, "run", "first-ant", f"--{kind}", name)
    assert (result.returncode, f"{name} cannot be written" in result.stderr) == (1, True)
    assert contents(tmp_path) == {name: b"good"}


@posix_only
def test_a_full_disk_leaves_no_half_lab(tmp_path):
    result = antsim_with_little_room(tmp_path, "fetch")
    assert "00-welcome.ipynb cannot be written" in result.stderr
    assert list(contents(tmp_path / "my-labs")) == [".gitignore"]
