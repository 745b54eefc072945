"""Who meets whom. Players are numbers, and nothing here knows of ants."""

import math
from collections.abc import Collection, Sequence

MIN_MATCHES = 20  # for each player, with a bye too
MIN_ROUNDS = 5

Pairing = tuple[int, int]


def rounds_for(players: int) -> int:
    """Enough rounds to leave one player unbeaten, but no more than it takes for all to meet all."""
    return min(players - 1 + players % 2, max(MIN_ROUNDS, math.ceil(math.log2(players))))


def maps_for(players: int) -> int:
    """The number of maps in each meeting. Each map is played from both sides."""
    return math.ceil(MIN_MATCHES / 2 / (rounds_for(players) - players % 2))


def bye_for(ranked: Sequence[int], rested: Collection[int | None]) -> int | None:
    """If the number of players is odd, the lowest in rank who has not sat out yet."""
    return next(one for one in reversed(ranked) if one not in rested) if len(ranked) % 2 else None


def pairings(ranked: Sequence[int], met: Collection[Pairing]) -> list[Pairing]:
    """Neighbours in rank meet. Two meet again only where there is no other way."""
    return without_repeats(ranked, met) or list(zip(ranked[::2], ranked[1::2], strict=True))


def without_repeats(ranked: Sequence[int], met: Collection[Pairing]) -> list[Pairing] | None:
    if not ranked:
        return []
    first, *others = ranked
    for other in others:
        if (first, other) not in met and (other, first) not in met:
            rest = without_repeats([one for one in others if one != other], met)
            if rest is not None:
                return [(first, other), *rest]
    return None
