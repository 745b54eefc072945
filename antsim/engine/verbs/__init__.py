"""The native code behind `spawn`, `say` and requests, and for reaching other agents.

births.py gives ids and first places, and speech.py the length of a bubble and its time.
speed_and_sight.py has those two defaults, and the error for asking more of them.
kept_objects.py lets native code use the lists and remembered agents in attributes, and
nested_objects.py the values that have lists or objects inside them.
"""
