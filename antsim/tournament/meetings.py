"""Plays meetings in sandboxes. These functions run on whichever core or machine is free."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from antsim.classroom.sandbox.bubblewrap import Sandbox
from antsim.classroom.sandbox.limits import OverLimit
from antsim.tournament import rooms
from antsim.tournament.entries import Entry
from antsim.tournament.matches import MOST_SECONDS, Match

Opponents = tuple[Entry, Entry]
Settings = dict[str, Any]  # the arena's parameters

SECONDS = 3 * MOST_SECONDS  # for a match, so that a slow colony forfeits well before


def play(
    sandbox: Sandbox, seeds: Sequence[int], arena: Settings, batch: Sequence[Opponents]
) -> list[list[Match]]:
    """Several meetings share a process, since starting one takes as long as a meeting."""
    caches = rooms.caches_for(sandbox, [entry for two in batch for entry in two])
    arguments = [list(map(asdict, two)) for two in batch], list(seeds), arena
    try:
        found = rooms.call(sandbox, "play", arguments, 2 * len(seeds) * SECONDS, caches)
    except OverLimit as limit:
        if len(batch) > 1:
            return [play(sandbox, seeds, arena, [two])[0] for two in batch]
        blame = [f"The meeting broke down, and counts as drawn. {limit}"] * 2
        return [[Match(seed, side, [0, 0], blame) for seed in seeds for side in (False, True)]]
    return [[Match(**match) for match in meeting] for meeting in found]


def replay(sandbox: Sandbox, arena: Settings, two: Opponents, match: Match) -> dict[str, Any]:
    """A clip in base64, and the history."""
    arguments = list(map(asdict, two)), match.seed, match.swapped, arena
    found: dict[str, Any] = rooms.call(
        sandbox, "replay", arguments, SECONDS, rooms.caches_for(sandbox, two)
    )
    return found
