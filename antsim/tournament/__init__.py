"""The final tournament, and sparring under its rules. See docs/tournament.md."""

from antsim.tournament.practice import objection, spar

__all__ = ["objection", "spar"]
