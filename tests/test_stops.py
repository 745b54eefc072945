"""The stop button."""

import sys
from types import TracebackType

from antsim.engine.errors import without_engine


def test_a_stop_at_an_instruction_without_a_line_gets_one():
    def count():
        for number in range(2):
            if number:
                frame = sys._getframe()
        return frame

    frame = count()
    for offset in range(0, len(frame.f_code.co_code), 2):
        entry = without_engine(TracebackType(None, frame, offset, -1))
        assert entry.tb_lineno >= count.__code__.co_firstlineno
