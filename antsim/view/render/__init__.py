"""Paints a world as a picture, and its measures as charts.

painter.py puts a picture together: the ground.py with its walls, fields as glows.py or tiles.py,
links.py, agents as sprites.py, darkness.py, bubbles.py and keys.py. scales.py and tints.py choose
the colours. charts.py and histograms.py are the live plots. overlays/ has a user's own drawings.
"""
