"""Checks that judge an answer by what it does. See docs/instructors/writing-labs.md."""
