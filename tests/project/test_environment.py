"""environment.yml must keep taking its libraries from pyproject.toml."""

import tomllib
from pathlib import Path

import yaml
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[2]
ENVIRONMENT = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def test_conda_uses_only_conda_forge() -> None:
    assert ENVIRONMENT["channels"] == ["conda-forge", "nodefaults"]


def test_conda_has_no_list_of_libraries_of_its_own() -> None:
    _python, *others = ENVIRONMENT["dependencies"]
    assert others == ["pip", {"pip": ["--editable .[dev]"]}]


def test_conda_installs_a_python_that_antsim_supports() -> None:
    name, version = ENVIRONMENT["dependencies"][0].split("=")
    assert name == "python"
    assert version in SpecifierSet(PYPROJECT["project"]["requires-python"])


def test_uv_and_conda_install_the_same_tools() -> None:
    assert PYPROJECT["dependency-groups"] == {"dev": ["antsim[dev]"]}
    assert "dev" in PYPROJECT["project"]["optional-dependencies"]
