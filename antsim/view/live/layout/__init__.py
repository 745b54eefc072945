"""Everything around the pictures of a live view. The style sheets are in ../styles.

controls.py  the toolbar, the timeline, and the parts that the style sheets arrange
summary.py   what is always in sight: the title, the key, the read-out, and a game's goal and ending
panels.py    the side panels; sliders.py makes a slider for a parameter
captions.py  the view's own text; a world's text comes from antsim.view.story
native.py    the browser's own sliders and dropdown, with a script for each
"""
