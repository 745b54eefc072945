"""Where agents are, and what is around them: the plane, buckets, walls and fields.

plane.py has walking and distances, and grid.py the verbs for cells. Behaviours search with
buckets.py and crowds.py, and rules with bucket_lists.py. fields.py has what agents do with a
field, and diffusion.py what a tick does.
"""
