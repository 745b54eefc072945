"""A time limit for one call of a user's code."""

from antsim.engine.runtime.watchdog import Watchdog


class Clock(Watchdog):
    def message(self) -> str:
        return too_long(self.limit)


def too_long(limit: float) -> str:
    return (
        f"It took longer than its limit of {limit:g} s. "
        "Look for a loop that never ends, or raise `timeout`."
    )
