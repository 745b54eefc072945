"""A user's own drawings on top of a picture.

pen.py           what an overlay gets as its `canvas`, in a live view and in a picture alike
image_canvas.py  stands in for the browser's canvas, where there is no browser
pictures.py      checks `overlay=`, and draws overlays on an image
"""
