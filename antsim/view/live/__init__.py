"""The live view's widgets, and the loop that keeps them up to date.

notebook.py  `world.show()`, and all the views of one kernel; stills.py stands in for dead ones
view.py      what each button and click does; keyboard.py has the keys
drawing.py   draws the pictures and listens to them; replacing.py brings in new worlds and code
layout/      the controls and panels around the pictures; inspector.py fills one of those
overlays.py  drawings on top of the picture, such as sight and names
loop.py      when ticks run and frames are sent; screen.py sends them to a surface.py,
             with as many pixels as resolution.py allows
"""
