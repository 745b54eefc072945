"""The course of a tournament: Swiss rounds, a final, and the standings."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from antsim.tournament import swiss
from antsim.tournament.matches import Match
from antsim.tournament.ratings import Rating, ratings
from antsim.tournament.swiss import Pairing

FINAL_MAPS = 10

# Gives the matches of each pairing, for these seeds. The text names the round.
Play = Callable[[Sequence[Pairing], Sequence[int], str], list[list[Match]]]


@dataclass(frozen=True)
class Meeting:
    round: str
    players: Pairing
    matches: Sequence[Match]

    def seen_by(self, player: int) -> "Meeting":
        """The same meeting, with this player as the first."""
        if player == self.players[0]:
            return self
        return Meeting(self.round, self.players[::-1], [match.turned() for match in self.matches])

    @cached_property
    def points(self) -> float:
        return sum(match.points for match in self.matches)

    @property
    def lead(self) -> int:
        return sum(match.crumbs[0] - match.crumbs[1] for match in self.matches)


@dataclass(frozen=True)
class Standing:
    player: int
    rating: Rating
    meetings: Sequence[Meeting]  # of the Swiss rounds, as this player saw them

    @property
    def matches(self) -> list[Match]:
        return [match for meeting in self.meetings for match in meeting.matches]

    def count(self, points: float) -> int:
        return sum(match.points == points for match in self.matches)

    @property
    def crumbs(self) -> float:
        return fmean(match.crumbs[0] for match in self.matches)


class Contest:
    """Making one plays the whole tournament. The text `seed` decides all that is random."""

    def __init__(self, players: int, seed: str, play: Play) -> None:
        self.rng, self.play = random.Random(seed), play
        self.tie_order = self.rng.sample(range(players), players)
        self.meetings: list[Meeting] = []
        self.rested: list[int | None] = []
        self.rounds = swiss.rounds_for(players)
        for number in range(1, self.rounds + 1):
            self.play_round(f"Round {number}")
        self.standings = self.rated()
        self.final = self.play_final()

    def play_round(self, name: str) -> None:
        ranked = sorted(self.tie_order, key=self.share, reverse=True)
        self.rested.append(bye := swiss.bye_for(ranked, self.rested))
        met = {meeting.players for meeting in self.meetings}
        pairings = swiss.pairings([player for player in ranked if player != bye], met)
        self.meetings += self.meet(name, pairings, swiss.maps_for(len(ranked)))

    def meet(self, name: str, pairings: Sequence[Pairing], maps: int) -> list[Meeting]:
        played = self.play(pairings, self.rng.sample(range(10**9), maps), name)
        return [Meeting(name, *one) for one in zip(pairings, played, strict=True)]

    def meetings_of(self, player: int) -> list[Meeting]:
        return [meeting.seen_by(player) for meeting in self.meetings if player in meeting.players]

    def share(self, player: int) -> float:
        """A player's share of the points in its own matches, which a bye does not change."""
        meetings = self.meetings_of(player)
        return fmean([match.points for one in meetings for match in one.matches] or [0.5])

    def rated(self) -> list[Standing]:
        results = [
            (*meeting.players, (one.points + other.points) / 2)
            for meeting in self.meetings
            for one, other in zip(meeting.matches[::2], meeting.matches[1::2], strict=True)
        ]
        found = ratings(len(self.tie_order), results)
        standings = [Standing(one, found[one], self.meetings_of(one)) for one in self.tie_order]
        return sorted(standings, key=lambda one: (one.rating.value, one.crumbs), reverse=True)

    def play_final(self) -> Meeting:
        """It settles the first two places: by points, then by crumbs, then by rating."""
        first, second = self.standings[:2]
        [final] = self.meet("Final", [(first.player, second.player)], FINAL_MAPS)
        if (final.points, final.lead) < (FINAL_MAPS, 0):
            self.standings[:2] = second, first
        return final.seen_by(self.standings[0].player)

    def highlight(self) -> Match:
        """The winner's closest win in the final, if possible without a forfeit."""

        def dullness(match: Match) -> tuple[bool, float, float]:
            closeness = abs(match.crumbs[0] - match.crumbs[1]) / max(1, *match.crumbs)
            return any(match.forfeits), -match.points, closeness

        return min(self.final.matches, key=dullness)
