"""Plays, pauses and rewinds the worlds of a live view. It has no widgets.

player.py has the pace and the errors, lockstep.py the rewinding, and inputs.py the mouse. scene.py
has the camera, and makes the picture and the minimap. runs.py keeps what Undo brings back.
"""
