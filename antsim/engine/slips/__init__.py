"""Finds beginners' slips, and says how to fix them.

hints.py adds a sentence to an error that has happened. Its tables lead to attributes.py, calls.py,
names.py, syntax.py and values.py. silent.py reads the source for slips that would raise no error,
with the detectors in sure.py and likely.py.
"""
