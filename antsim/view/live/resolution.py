"""How many pixels a playing picture gets: as many as the frame rate allows."""

import math
from typing import NamedTuple

STEP = 1.15  # densities are its powers, since each new one needs new sprites and a new ground
FIRST_LEVEL = 3
REVIEW_SECONDS = 1.0
TOO_SLOW, FAST_ENOUGH = 0.9, 0.96  # shares of the wanted frame rate
LEAST_DRAWING_SHARE = 0.15  # of the time; below it the ticks are slow, and not the picture
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 2, 64  # before more pixels are tried again


class Progress(NamedTuple):
    """Running totals, as they were when the browser confirmed a frame."""

    seconds: float
    sent: float
    shown: float
    drawing_seconds: float


class Resolution:
    """A density is a picture's width in pixels, divided by the usual width of its scene."""

    def __init__(self) -> None:
        self.screen_density = 1.0
        self._level = FIRST_LEVEL
        self._since: Progress | None = None
        self._wait, self._waited = FIRST_WAIT_SECONDS, 0.0

    @property
    def playing_density(self) -> float:
        return min(STEP**self._level, self.screen_density)

    def interrupt(self) -> None:
        """The frames so far say nothing about the next ones."""
        self._since = None

    def review(self, now: Progress, wanted_rate: float, strain: float) -> None:
        """`strain` goes up to 1 while frames must be blurred to keep them small enough."""
        since = self._since = self._since or now
        seconds, sent, shown, drawing = (new - old for new, old in zip(now, since, strict=True))
        if 0 <= seconds < REVIEW_SECONDS:
            return
        self._since = now
        if seconds < 0:  # another page has answered
            return
        pace = shown / seconds / wanted_rate
        is_to_blame = shown < TOO_SLOW * sent or drawing > LEAST_DRAWING_SHARE * seconds
        if strain > 0.7 or (pace < TOO_SLOW and is_to_blame):
            self._lower(2 if pace < TOO_SLOW**3 else 1)
        elif strain < 0.3 and pace > FAST_ENOUGH:
            self._raise_after(seconds)

    def _lower(self, steps: int) -> None:
        if self.playing_density > 1:
            in_use = math.ceil(round(math.log(self.playing_density, STEP), 6))
            self._level = max(0, in_use - steps)
            self._wait, self._waited = min(2 * self._wait, LONGEST_WAIT_SECONDS), 0
            self.interrupt()

    def _raise_after(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited >= self._wait and self.playing_density < self.screen_density:
            self._level += 1
            self._wait, self._waited = max(self._wait - 1, FIRST_WAIT_SECONDS), 0
            self.interrupt()
