"""Finds beginners' slips, and says how to fix them.

`hints` adds a sentence to an error that has happened. `silent` reads the source for slips that
would raise no error.
"""
