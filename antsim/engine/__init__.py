"""Agents, the plane, buckets, fields, random numbers and the tick. The engine knows no ant.

Start reading at `agent.py` and `world.py`, then `simulation.py` and `tick.py`.
"""
