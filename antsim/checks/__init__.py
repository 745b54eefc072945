"""Checks that judge an answer by what it does. See docs/writing-labs.md."""
