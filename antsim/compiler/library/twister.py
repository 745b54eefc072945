"""The Mersenne Twister behind the `random` module. It gives the same words as Python's does."""

import ctypes
import math
import random
from typing import Annotated, Any

from antsim.compiler.primitives import (
    address_in,
    copy_bytes,
    out_of_line,
    record_at,
    this_meter,
    unlogged,
)
from antsim.compiler.records import Record, record

WORDS, SHIFT = 624, 397


@record
class Twister(Record):
    """The state of `random` for one loop of calls, and the way back to the start of a call."""

    words: Annotated[Any, ctypes.POINTER(ctypes.c_int64)]  # behind them lie those before a twist
    index: int
    spare_gauss: float  # or nan
    position: int  # of the last call that has drawn
    old_index: int
    old_gauss: float
    has_twisted: bool
    traced: int  # the id of an agent whose turn plain Python is to play, or -1

    def take_over(self, source: Any) -> None:
        """Go on from the state of `random`, or of another generator."""
        _, (*words, self.index), gauss = source.getstate()
        self.words = (ctypes.c_int64 * (2 * WORDS))(*words)
        self.spare_gauss, self.position = math.nan if gauss is None else gauss, -1

    def hand_back(self, position: int) -> None:
        """Give `random` the state that it had before the call at this position."""
        first, index, gauss = 0, self.index, self.spare_gauss
        if position == self.position:
            first, index, gauss = WORDS * self.has_twisted, self.old_index, self.old_gauss
        words = self.words[first : first + WORDS]
        random.setstate((3, (*words, index), None if math.isnan(gauss) else gauss))


@unlogged
def this_twister() -> Any:
    meter = this_meter()
    twister = record_at(Twister, meter.generator)
    if twister.position != meter.position:
        twister.position, twister.has_twisted = meter.position, False
        twister.old_index, twister.old_gauss = twister.index, twister.spare_gauss
    return twister


@unlogged
@out_of_line
def twist(twister: Twister) -> None:
    words = twister.words
    if not twister.has_twisted:
        copy_bytes(address_in(words, WORDS), address_in(words, 0), 8 * WORDS)
    for at in range(WORDS):
        bits = words[at] & 0x80000000 | words[(at + 1) % WORDS] & 0x7FFFFFFF
        words[at] = words[(at + SHIFT) % WORDS] ^ bits >> 1 ^ (bits & 1) * 0x9908B0DF
    twister.index, twister.has_twisted = 0, True


@unlogged
@out_of_line
def random_bits(count: int) -> int:
    """`getrandbits`, for 1 to 32 bits."""
    twister = this_twister()
    if twister.index >= WORDS:
        twist(twister)
    bits: int = twister.words[twister.index]
    twister.index += 1
    bits ^= bits >> 11
    bits ^= bits << 7 & 0x9D2C5680
    bits ^= bits << 15 & 0xEFC60000
    return (bits ^ bits >> 18) >> 32 - count


@unlogged
def swap_spare_gauss(new: float) -> float:
    twister = this_twister()
    old: float = twister.spare_gauss
    twister.spare_gauss = new
    return old
