"""Values that native code can keep in an attribute."""

import enum

from hypothesis import strategies as st

from antsim import Place


class Mood(enum.Enum):
    CALM = 1
    ANGRY = 2


def repeats(world):
    return sum(status.repeated for status in world.engine.shown)


numbers = st.integers(-(2**63), 2**63 - 1) | st.floats(allow_nan=False) | st.booleans()
places = st.builds(Place, *[st.floats(-9, 9) | st.integers(-9, 9)] * 2)
items = numbers | places | st.tuples(numbers, st.none() | places) | st.sampled_from([*Mood, "a"])
