"""Clips and figures, which need no browser."""
