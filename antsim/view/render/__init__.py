"""Paints a world as a picture, and its measures as charts."""
