"""Plays, pauses and rewinds the worlds of a live view. It has no widgets."""
