"""Find the pages of the manual, and run their examples."""

import linecache
import re
import runpy
from pathlib import Path

from antsim.engine.world import SCENARIOS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
# Fewer seeds and ticks, since the point is only that each name and argument exists.
SHORTER = [(r"seeds=\d+", "seeds=2"), (r"ticks=\d+", "ticks=20")]


def blocks(page, language):
    return [code for said, code in BLOCK.findall(page.read_text("utf-8")) if said == language]


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def run_examples(page, folder, shortenings=()):
    return run_source("\n".join(blocks(page, "python")), folder, shortenings)


def run_source(source, folder, shortenings=()):
    for pattern, shorter in shortenings:
        source = re.sub(pattern, shorter, source)
    script = folder / "example.py"
    script.write_text(source, encoding="utf-8")
    linecache.checkcache(str(script))  # or the compiler would read the example before
    built_in = dict(SCENARIOS)
    try:
        return runpy.run_path(str(script))
    finally:
        SCENARIOS.clear()
        SCENARIOS.update(built_in)
