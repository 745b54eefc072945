"""Plays meetings in sandboxes. These functions run on whichever core or machine is free."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from antsim.classroom.sandbox.bubblewrap import Isolation
from antsim.classroom.sandbox.limits import OverLimit
from antsim.tournament import sandbox_calls
from antsim.tournament.entries import Entry
from antsim.tournament.matches import MAX_COLONY_SECONDS, Match

Opponents = tuple[Entry, Entry]
Settings = dict[str, Any]  # the arena's parameters

MATCH_SECONDS = 3 * MAX_COLONY_SECONDS  # for a match, so that a slow colony forfeits well before


def play(
    isolation: Isolation, seeds: Sequence[int], arena: Settings, batch: Sequence[Opponents]
) -> list[list[Match]]:
    """Several meetings share a process, since starting one takes as long as a meeting."""
    caches = sandbox_calls.caches_for(isolation, [entry for two in batch for entry in two])
    arguments = [list(map(asdict, two)) for two in batch], list(seeds), arena
    try:
        found = sandbox_calls.call(
            isolation, "play", arguments, 2 * len(seeds) * MATCH_SECONDS, caches
        )
    except OverLimit as limit:
        if len(batch) > 1:
            return [play(isolation, seeds, arena, [two])[0] for two in batch]
        blame = [f"The meeting broke down, and counts as drawn. {limit}"] * 2
        return [[Match(seed, side, [0, 0], blame) for seed in seeds for side in (False, True)]]
    return [[Match(**match) for match in meeting] for meeting in found]


def replay(isolation: Isolation, arena: Settings, two: Opponents, match: Match) -> dict[str, Any]:
    """A clip in base64, and the history."""
    arguments = list(map(asdict, two)), match.seed, match.swapped, arena
    found: dict[str, Any] = sandbox_calls.call(
        isolation, "replay", arguments, MATCH_SECONDS, sandbox_calls.caches_for(isolation, two)
    )
    return found
