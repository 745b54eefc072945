"""Everything around the pictures of a live view. The style sheets are in ../styles.

controls.py  the toolbar, the timeline, and where everything goes
panels.py    the side panels; sliders.py makes a slider for a parameter
captions.py  the text around the pictures
"""
