"""Translates a Python function, statement by statement, and works out its types."""
