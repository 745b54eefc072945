"""Where agents are, and what is around them: the plane, buckets, walls and fields.

plane.py has walking and distances, and grid.py the verbs for cells. Behaviours search with
buckets.py, rules with bucket_lists.py, and both with crowds.py in a crowd. fields.py has what
agents do with a field, and diffusion.py what a tick does.
"""
