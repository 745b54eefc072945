"""Checks that judge an answer by what it does. See docs/writing-labs.md."""

from antsim.checks.cells import check

__all__ = ["check"]
