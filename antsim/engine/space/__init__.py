"""Where agents are, and what is around them: the plane, buckets, walls and fields."""
