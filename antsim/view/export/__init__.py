"""Clips and figures, which need no browser.

clips.py runs the world, frames.py paints it, and gif.py, page.py or video.py writes the file.
plots.py has the figures.
"""
