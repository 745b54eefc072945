"""Operators, lists, `math` and the other built-ins that compile."""
