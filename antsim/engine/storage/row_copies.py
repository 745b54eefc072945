"""Moves an agent between its row and the copy that plain Python works on."""

from ctypes import addressof

from antsim.compiler.native_functions import native_function
from antsim.compiler.primitives import copy_bytes
from antsim.engine.lowlevel.records import AgentArray, Body, live_row, newborn_row


@native_function
def fetch(body: Body, agent_array: AgentArray, rows: int, row: int) -> bool:
    """Copy one of the rows at an address for plain Python, and say whether it is alive."""
    copy_bytes(addressof(body), rows + row * agent_array.stride, agent_array.stride)
    return body._alive


@native_function
def put_back(body: Body, agent_array: AgentArray, row: int) -> None:
    """Save a copy that plain Python has changed."""
    copy_bytes(addressof(live_row(agent_array, row)), addressof(body), agent_array.stride)
    agent_array.asks[row] = body._asked


@native_function
def append_newborn(body: Body, agent_array: AgentArray) -> bool:
    """False if there is no room."""
    if agent_array.born == agent_array.room:
        return False
    copy_bytes(
        addressof(newborn_row(agent_array, agent_array.born)), addressof(body), agent_array.stride
    )
    agent_array.born += 1
    return True
