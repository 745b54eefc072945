"""pyproject.toml declares all that is imported. .ci/wheels checks that it all comes as wheels."""

import ast
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OWN = {"antsim", "benchmarks", "course", "tests"}
LATER_STANDARD_MODULES = {"annotationlib"}
WRITTEN_BY_TESTS = {"dials", "folder", "kit", "lessons", "locked", "unseen"}  # a user's modules
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]


def requirements(*extras):
    lists = [PROJECT["dependencies"], *(PROJECT["optional-dependencies"][x] for x in extras)]
    return [Requirement(line) for lines in lists for line in lines]


def modules_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def packages_imported_in(folder):
    modules = {module for path in (ROOT / folder).rglob("*.py") for module in modules_in(path)}
    modules -= OWN | sys.stdlib_module_names | LATER_STANDARD_MODULES | WRITTEN_BY_TESTS
    packages = metadata.packages_distributions()
    return {canonicalize_name(packages.get(module, [module])[0]) for module in modules}


@pytest.mark.parametrize(
    ("folder", "extras"),
    [
        ("antsim", ["cluster", "video"]),
        ("course", []),
        ("tests", PROJECT["optional-dependencies"]),
        ("benchmarks", PROJECT["optional-dependencies"]),
    ],
)
def test_every_imported_package_is_declared(folder, extras):
    declared = {canonicalize_name(one.name) for one in requirements(*extras)}
    assert packages_imported_in(folder) - declared == set()


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("system", ["darwin", "linux", "win32"])
@pytest.mark.parametrize("processor", ["arm64", "x86_64"])
def test_numba_is_left_out_only_where_it_has_no_wheels(python, system, processor):
    machine = {"sys_platform": system, "platform_machine": processor, "python_version": python}
    needed = {one.name for one in requirements() if not one.marker or one.marker.evaluate(machine)}
    has_wheels = (system, processor) != ("darwin", "x86_64") or python <= "3.13"
    assert ("numba" in needed) == ("llvmlite" in needed) == has_wheels


@pytest.mark.skipif(sys.version_info < (3, 14), reason="Numba has wheels for this Python")
def test_an_intel_mac_with_a_later_python_is_told_what_to_type():
    intel_mac = """
import platform, runpy, sys
platform.system, platform.machine = lambda: "Darwin", lambda: "x86_64"
sys.modules["numba"] = sys.modules["llvmlite"] = None
runpy.run_module("antsim", run_name="__main__")
"""
    result = subprocess.run([sys.executable, "-c", intel_mac], capture_output=True, text=True)
    assert result.returncode == 1
    assert "uv run --python 3.13 antsim lab" in result.stderr
