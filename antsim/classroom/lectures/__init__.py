"""Lectures: one source file becomes slides for the room, and reading notes for students.

slides.py reads the file. presenting.py serves it with RISE, rise.css and the extension in jupyter/.
reading_notes.py runs it, with the pictures of stills.py in place of live views, and fills in
reading_notes.html.j2.
"""
