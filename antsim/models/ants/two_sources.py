"""Rich and poor food, after Beckers and others (1990). See docs/worlds/double-bridge.md.

All numbers are ours.
"""

import math

from antsim import Chart, parameter
from antsim.models.ants.bridge_looks import BETTER, SOURCES_LOOKS, WORSE
from antsim.models.ants.choice import SIZE, Choice, bridge, platform
from antsim.models.ants.commuters import Gourmet
from antsim.models.ants.paths import FORK, line

HILL = 20  # its x
STEM = 36  # from the hill to the fork
ARM = 70  # from the fork to either food


class TwoSources(Choice, name="two-sources"):
    """Rich and poor food lie equally far away. Ants lay more scent after a sweeter meal.

    Title: Rich and poor food
    Notice: No ant compares the two dishes, and yet the colony usually picks the richer one.
    Try: Set Marking to 0, and reset. Does the colony still choose?
    Try: Wall off the rich food until the poor one has a street. Then erase the wall.
    """

    ant = Gourmet
    ratio: float = parameter(3, "how many times as sweet the rich food is", 1, 100, fixed=True)

    ways = ("rich", "poor")
    _noun = "food"
    looks = SOURCES_LOOKS
    charts = (
        Chart("rich_share", title="Share of the rich food, lately", colours=[BETTER]),
        Chart("rich", "poor", title="Passages since the start", colours=[BETTER, WORSE]),
    )

    def setup(self) -> None:
        axis = SIZE[1] // 2
        stem = platform(HILL, axis, 0) | bridge(line(HILL, axis, 0, STEM))
        path = line(HILL + STEM, axis, FORK, ARM)
        x, y = path[-1]
        dish = platform(x, y, FORK + math.pi)
        arm = bridge(path)
        self._lay_out(axis, stem | arm | dish, better=(arm | dish)[::-1])
        self._add_hill(HILL, axis)
        self._add_source(x, y)
        self._add_source(x, SIZE[1] - y, sugar=self.ratio)
