"""Operators, lists, texts, `math`, `random` and the other built-ins that compile."""
