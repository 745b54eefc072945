"""Rewinding, hot reload and tracing. They work only while a live view shows a world.

timeline.py decides when to save one of checkpoints.py, and checkpoint_store.py how many to keep.
hot_reload.py swaps code, and code_versions.py keeps the old for replays. cell_edits.py tells
whether a cell that is run again has a new world or only a new behaviour.
inspection.py has the inspector's facts and path, and tracing.py the lines that it marks.
"""
