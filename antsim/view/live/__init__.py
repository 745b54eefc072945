"""The live view's widgets, and the loop that keeps them up to date."""
