"""The double bridge of Goss, Aron, Deneubourg and Pasteels (1989).

See docs/worlds/double-bridge.md.
"""

from antsim import Chart, parameter
from antsim.models.ants.bridge_looks import BETTER, BRIDGE_LOOKS, WORSE
from antsim.models.ants.choice import SIZE, Choice, bridge, platform
from antsim.models.ants.commuters import commuter
from antsim.models.ants.paths import SPAN, branch, line

STEM = 25  # from the hill or the food to its fork; ours


class DoubleBridge(Choice, name="double-bridge"):
    """No ant knows which branch is shorter, yet their scent picks it in about four runs of five.

    Title: The double bridge
    Notice: The first ants split evenly. Those on the short branch return first, so it smells more.
    Notice: A small lead grows until one branch is deserted.
    Notice: The colony can be wrong, and then it stays wrong.
    Try: Play a few new seeds, and count how often the long branch wins.
    Try: Set Marking to 0, and reset. Does the colony still choose?
    Try: Draw a wall across the winning branch. Which slider frees the ants?
    """

    ant = commuter
    # The paper tries 1, 1.4 and 2.
    ratio: float = parameter(2, "how many times as long the long branch is", 1, 2.5, fixed=True)

    ways = ("short", "long")
    _noun = "branch"
    looks = BRIDGE_LOOKS
    charts = (
        Chart("short_share", title="Share of the short branch, lately", colours=[BETTER]),
        Chart("short", "long", title="Passages since the start", colours=[BETTER, WORSE]),
    )

    def setup(self) -> None:
        short, long = branch(1) * (1, -1), branch(self.ratio)
        middle = SIZE[0] / 2
        axis = round((SIZE[1] - short[:, 1].min() - long[:, 1].max()) / 2)
        centre = middle, axis
        hill, food = middle - SPAN - STEM, middle + SPAN + STEM
        stem = platform(hill, axis, 0) | bridge(line(hill, axis, 0, STEM))
        always = stem | stem[:, ::-1] | bridge(long + centre)
        self._lay_out(axis, always, better=bridge(short + centre))
        self._add_hill(hill, axis)
        self._add_source(food, axis)
