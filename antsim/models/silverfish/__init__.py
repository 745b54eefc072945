"""Silverfish evolve in a dark room, under a flashlight and a foot.

See docs/worlds/silverfish.md.
"""
