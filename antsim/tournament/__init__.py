"""The final tournament, and sparring under its rules. See docs/instructors/tournament.md."""

from antsim.tournament.practice import objection, spar

__all__ = ["objection", "spar"]
