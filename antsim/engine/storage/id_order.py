"""Lists a kind's rows in the order of their ids, which is how users get them.

Measures may ask for this in every tick, so it is a radix sort in native code.
"""

from antsim.compiler.native_functions import native_function
from antsim.compiler.primitives import out_of_line
from antsim.engine.lowlevel.records import AgentArray, snapshot_row

DIGIT_BITS = 9
DIGITS = 2**DIGIT_BITS
ROW_BITS = 27  # enough for the most agents. The id goes into the bits above


@out_of_line
def sort_by_digit(agent_array: AgentArray, source: int, target: int, shift: int) -> None:
    """Move the keys from one half of `by_id` to the other. The counts lie behind both."""
    keys, count = agent_array.by_id, agent_array.count
    counts = 2 * count
    for digit in range(DIGITS + 1):
        keys[counts + digit] = 0
    for index in range(source, source + count):
        keys[counts + 1 + (keys[index] >> shift & DIGITS - 1)] += 1
    for digit in range(DIGITS):
        keys[counts + digit + 1] += keys[counts + digit]
    for index in range(source, source + count):
        place = counts + (keys[index] >> shift & DIGITS - 1)
        keys[target + keys[place]] = keys[index]
        keys[place] += 1


@native_function
def sort_by_id(agent_array: AgentArray) -> None:
    """Put the snapshot's rows at the start of `by_id`."""
    keys, count, smallest, largest = agent_array.by_id, agent_array.count, 2**62, 0
    for row in range(count):
        keys[row] = snapshot_row(agent_array, row).id << ROW_BITS | row
        smallest, largest = min(smallest, keys[row]), max(largest, keys[row])
    source, shift = 0, ROW_BITS
    if (largest >> ROW_BITS) - (smallest >> ROW_BITS) == count - 1:  # the ids have no gaps
        for row in range(count):
            keys[count + (keys[row] >> ROW_BITS) - (smallest >> ROW_BITS)] = row
        source, shift = count, 63
    while shift < 63 and largest >> shift:
        sort_by_digit(agent_array, source, count - source, shift)
        source, shift = count - source, shift + DIGIT_BITS
    for index in range(count):
        keys[index] = keys[source + index] & 2**ROW_BITS - 1
    agent_array.is_ordered = True
