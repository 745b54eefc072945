"""`antsim doctor`. Each test makes a real fault, and where it can, types the cure."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from antsim.classroom.doctor import folders, installation, kernels, sandbox, widgets
from tests.helpers.commands import needs_sandbox

SCRIPTS = sysconfig.get_path("scripts")
EXTENSIONS = Path(sys.prefix, "share/jupyter/labextensions")
MANAGER = "@jupyter-widgets/jupyterlab-manager"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the faults are made as on Linux")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    home = tmp_path / "Zoë's home"
    (home / "my-labs").mkdir(parents=True)
    for part in "CONFIG", "DATA", "RUNTIME":
        monkeypatch.setenv(f"JUPYTER_{part}_DIR", str(home / part.lower()))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")  # as in a shared installation
    monkeypatch.setenv("PATH", SCRIPTS, prepend=os.pathsep)
    monkeypatch.chdir(home)
    return home


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))


def type_in(*faults):
    for fault in faults:
        [command] = fault.commands
        subprocess.run(command, shell=True, check=True)


def doctor(*words, inside=()):
    command = [*inside, Path(SCRIPTS, "antsim"), "doctor", *words]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_student_without_a_sandbox_is_told_that_all_is_well(monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = doctor()
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Only for instructors" in result.stdout
    assert result.stdout.endswith("All is well.\n")
    [fault] = sandbox.sandbox_faults()
    assert fault.commands == ("sudo apt install bubblewrap",)


@needs_sandbox
def test_a_locked_down_machine(home, monkeypatch):
    """It forbids sandboxes, its home folders are read-only, and it has Numba switched off."""
    monkeypatch.setenv("ANTSIM_CACHE", str(home / "cache"))
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    monkeypatch.setenv("PATH", str(Path(shutil.which("bwrap")).parent))
    write(home / "my-labs/random.py", "")
    machine = ["bwrap", "--unshare-user", "--disable-userns", "--dev-bind", "/", "/"]
    result = doctor("--grading", inside=[*machine, "--ro-bind", home, home])
    assert result.returncode == 1
    for words in [
        "Your work cannot be saved",
        "export ANTSIM_CACHE=",
        "export JUPYTER_RUNTIME_DIR=",
        "my_random.py",
        "unset NUMBA_DISABLE_JIT",
        "FAULT  Sandbox",
        "bubblewrap fails here",
    ]:
        assert words in result.stdout, result.stderr


def test_the_wrong_kernel(home):
    venv.create(home / "other")
    python = str(home / "other/bin/python")
    argv = [python, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    libraries = {"PYTHONPATH": sysconfig.get_path("purelib")}  # ipykernel, but no editable antsim
    spec = {"argv": argv, "env": libraries, "display_name": "Other", "language": "python"}
    write(home / "data/kernels/python3/kernel.json", spec)
    [fault] = kernels.kernel_faults()
    assert f"runs {python}" in fault.cause
    type_in(fault)
    assert not any(kernels.kernel_faults())


def test_old_extensions_that_hide_the_right_ones(home):
    for name, version in (MANAGER, "3.1.4"), ("ipycanvas", "0.13.3"):
        write(home / "data/labextensions" / name / "package.json", {"version": version})
    manager, canvas = widgets.widget_faults()
    assert "3.1.4" in manager.cause
    assert "0.13.3" in canvas.cause
    assert "antsim lab" not in canvas.cause  # which prefers its own
    type_in(manager, canvas)
    assert not any(widgets.widget_faults())
    assert not list((home / "data/labextensions").rglob("package.json"))


def test_a_jupyter_from_another_environment_lacks_the_extensions(home, monkeypatch):
    venv.create(home / "hub")
    python, jupyter = home / "hub/bin/python", home / "hub/bin/jupyter"
    write(jupyter, f'#!/bin/sh\nexec {shlex.quote(str(python))} -m jupyter_core "$@"')
    jupyter.chmod(0o755)
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))
    monkeypatch.setenv("PATH", str(jupyter.parent))
    shutil.copytree(EXTENSIONS / MANAGER, home / "hub/share/jupyter/labextensions" / MANAGER)
    fault, other = widgets.widget_faults()
    assert "anywidget is missing" in other.cause
    assert "ipycanvas is missing" in fault.cause
    words = shlex.split(fault.commands[0])
    assert str(python) in words
    assert words[-1].startswith("ipycanvas==")


def test_a_disabled_extension(home):
    write(home / "config/labconfig/page_config.json", {"disabledExtensions": {"ipycanvas": True}})
    [fault] = widgets.widget_faults()
    type_in(fault)
    assert not any(widgets.widget_faults())


def test_files_that_hide_a_module(home):
    harmless = ["ants.py", "test.py", "my_random.py", "json/notes.txt"]
    for name in ["antsim.py", "random.py", "numpy/__init__.py", *harmless]:
        write(home / name, name)
    faults = list(folders.hiding_faults(home))
    assert len(faults) == 3
    type_in(*faults)
    assert not any(folders.hiding_faults(home))
    assert all((home / name).read_text() == name for name in harmless)
    assert not any(folders.hiding_faults(Path(__file__).parents[2]))


def test_a_library_of_the_wrong_version(home, monkeypatch):
    write(home / "site/ipywidgets-7.8.0.dist-info/METADATA", "Name: ipywidgets\nVersion: 7.8.0\n")
    monkeypatch.syspath_prepend(home / "site")
    [fault] = installation.library_faults()
    assert "ipywidgets 7.8.0" in fault.cause
    assert ">=8.1" in shlex.split(fault.commands[0])[-1]


def test_a_python_that_is_too_new(monkeypatch):
    assert not any(installation.python_faults())
    monkeypatch.setattr("platform.python_version", lambda: "3.99.0")
    [fault] = installation.python_faults()
    assert "Python 3.99.0" in fault.cause
    assert shlex.split(fault.commands[0])[:3] == ["uv", "sync", "--python"]


@pytest.mark.parametrize(
    ("breakage", "words"),
    [
        ("antsim.engine.declarations.worlds.check_name = None", "TypeError"),
        ("antsim.debugging.purity.is_written_by_hand = lambda *_: True", "cannot be rewound"),
    ],
)
def test_a_fault_that_only_a_students_own_code_meets(home, monkeypatch, breakage, words):
    write(home / "site/sitecustomize.py", f"import antsim.debugging.purity\n{breakage}")
    monkeypatch.setenv("PYTHONPATH", str(home / "site"))
    [fault] = installation.engine_faults()
    assert words in fault.cause


def test_a_broken_library(home, monkeypatch):
    write(home / "site/numpy.py", "raise ImportError('built for another processor')")
    monkeypatch.setenv("PYTHONPATH", str(home / "site"))
    [fault] = installation.engine_faults()
    assert "built for another processor" in fault.cause


def test_a_lab_that_cannot_start_points_to_the_doctor(home):
    write(home / "runtime", "a file in place of the folder")
    command = [Path(SCRIPTS, "antsim"), "lab", "--no-browser"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.stderr.endswith("Try `antsim doctor`.\n")
    assert "Traceback" not in result.stderr
    [fault] = folders.writing_faults(home)
    assert "JUPYTER_RUNTIME_DIR" in fault.commands[0]


def test_on_ubuntu_only_bubblewrap_is_allowed_its_namespaces(monkeypatch):
    monkeypatch.setattr(sandbox.Isolation, "problem", lambda _: "bubblewrap fails here")
    monkeypatch.setattr(shutil, "which", lambda name: f"/usr/bin/{name}")
    monkeypatch.setattr(sandbox, "setting", lambda name: "1" if name == sandbox.APPARMOR else "")
    [fault] = sandbox.sandbox_faults()
    assert fault.commands[-1] == "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"
    assert "sysctl" not in str(fault.commands)
