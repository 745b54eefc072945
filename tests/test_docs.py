"""The code in the README and the docs runs, and compiles where it says so."""

import re
import runpy
from pathlib import Path

import pytest

from antsim.engine.simulation import SCENARIOS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "docs/reference.md", ROOT / "docs/own-world.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_compiled(page, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    script = tmp_path / "example.py"
    script.write_text(
        "\n".join(blocks).replace("world.show()", "world.run(500)").replace(".show()", ".step()")
    )
    try:
        world = runpy.run_path(str(script))["world"]
    finally:
        SCENARIOS.pop("wolf-sheep", None)
    assert world.engine.all_compiled
    assert world.latest.get("delivered") or (world.latest["sheep"] and world.latest["wolf"])
