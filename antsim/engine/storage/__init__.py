"""How agents are kept in memory, and how Python code gets to see them.

world_state.py   the whole world in memory, with network.py
agent_store.py   the agents of one kind, and how many there may be
layout.py        the bytes of a row, with attributes.py; proxies.py says what code may do with one
arrivals.py      `add` and `assign`, with constructors.py for `__init__`
objects.py       lists and other Python objects; journal.py undoes changes to them
packing.py       hands those objects to native code, and back
"""
