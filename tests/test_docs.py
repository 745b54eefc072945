"""The code in the README and the docs runs, and compiles where it says so."""

import re
import runpy
from pathlib import Path

import pytest

from antsim import World
from antsim.engine.simulation import SCENARIOS

ROOT = Path(__file__).parents[1]
PAGES = [
    page
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    if "```python" in page.read_text(encoding="utf-8")
]
PROMISE_TO_COMPILE = {"README.md", "reference.md", "own-world.md"}
# Fewer seeds and ticks, since the point is only that each name and argument exists.
SHORTER = [(r"seeds=\d+", "seeds=2"), (r"ticks=\d+", "ticks=20")]


def run_examples(page, folder, shortenings=()):
    source = "\n".join(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    for pattern, shorter in shortenings:
        source = re.sub(pattern, shorter, source)
    script = folder / "example.py"
    script.write_text(source, encoding="utf-8")
    built_in = dict(SCENARIOS)
    try:
        return runpy.run_path(str(script))
    finally:
        SCENARIOS.clear()
        SCENARIOS.update(built_in)


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if page.name in PROMISE_TO_COMPILE:
        monkeypatch.setattr(World, "show", lambda world, beside=None, overlay=(): world.run(500))
        world = run_examples(page, tmp_path)["world"]
        assert world.engine.all_compiled
        assert world.latest.get("delivered") or (world.latest["sheep"] and world.latest["wolf"])
    else:
        monkeypatch.setattr(World, "show", lambda world, beside=None, overlay=(): world.step())
        names = run_examples(page, tmp_path, SHORTER)
        tables = [one for one in names.values() if "error" in getattr(one, "columns", ())]
        assert tables or any(one.tick for one in names.values() if isinstance(one, World))
        assert all(table.error.isna().all() for table in tables)
