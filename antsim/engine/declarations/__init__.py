"""Reads the classes that a user writes for kinds and worlds, and refuses their mistakes."""
