"""What a world says about itself, as plain data and as HTML, for the live view and recordings.

docstrings.py reads its title, its sentence and the things to notice and to try. readout.py reads
what matters now, and its main controls. key.py says what is what in its picture, with icons.py.
fragments.py writes all of that as HTML.
"""
