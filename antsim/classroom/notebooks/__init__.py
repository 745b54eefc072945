"""Labs as files: their masters, building them, reading them and correcting copies.

masters.py reads a master, with rubrics.py and figures.py, into one of labs.py. building.py writes
its notebooks and the handout, and corrections.py merges changes into copies. reading.py,
questions.py and outputs.py read what was handed in.
"""
