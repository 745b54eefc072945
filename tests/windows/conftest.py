"""One installation of Windows' Python under Wine for all these tests.

They need what .ci/run installs. Run them with `uv run pytest -n 0 tests/windows`.
"""

import os
import subprocess
from pathlib import Path

import pytest

from tests.windows.wine import Wine


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    subprocess.run([Path(__file__).with_name("install"), folder], check=True)
    yield Wine(folder / "run")
    # Windows programs are not children of the process that started them, so Wine ends them.
    subprocess.run(["wineserver", "--kill"], env=os.environ | {"WINEPREFIX": str(folder / "wine")})


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "Zoë's home"
    home.mkdir()
    return home
