import traceback

import pytest
import zmq

from antsim.support.authors import author_of


def test_a_library_that_cython_has_compiled_is_not_taken_for_the_students_code():
    with zmq.Context() as context, context.socket(zmq.PAIR) as socket:  # noqa: SIM117
        with pytest.raises(zmq.ZMQError) as caught:
            socket.send(b"", zmq.NOBLOCK)  # it is connected to nothing
    frames = [frame for frame, _ in traceback.walk_tb(caught.tb)]
    assert any("cython" in frame.f_code.co_filename for frame in frames)
    assert [author_of(frame) for frame in frames] == ["student"] + ["library"] * (len(frames) - 1)
