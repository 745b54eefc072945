"""The course's figures. `python -m course.figures [TOPIC ...]` draws them.

Each file but style.py is a topic. Each of its public functions returns a matplotlib figure or a
Pillow image, which is saved as TOPIC/FUNCTION.png. Those files are committed, so that a build does
not depend on the version of a library.
"""
