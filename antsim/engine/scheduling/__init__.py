"""Runs a list of native loops in order, and shares the long ones among threads."""
