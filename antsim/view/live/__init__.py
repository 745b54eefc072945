"""The live view's widgets, and the loop that keeps them up to date.

notebook.py  `world.show()`, and all the views of one kernel; stills.py stands in for dead ones
view.py      what each button and click does; keyboard.py has the keys
drawing.py   draws the pictures and listens to them; replacing.py brings in new worlds and code
controls.py  the layout of the toolbar and the timeline; captions.py has the text around them
panels.py    the side panels, with inspector.py and sliders.py
overlays.py  drawings on top of the picture, through pen.py
loop.py      when ticks run and frames are sent; screen.py sends them, and frames the minimap
"""
