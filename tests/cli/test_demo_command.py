"""`antsim demo` without a browser. tests/browser/test_demo.py opens its page."""

import asyncio
import socket

import pytest
from typer.testing import CliRunner

from antsim.classroom.demo import CHECKS_WITHOUT_PAGE, TidyKernels
from antsim.cli import app
from tests.helpers.server import demo_server


@pytest.mark.parametrize(
    ("arguments", "message"), [("stret", "did you mean `street`"), ("street --seed -1", "`seed`")]
)
def test_bad_input_is_refused_before_a_server_starts(arguments, message):
    result = CliRunner().invoke(app, ["demo", *arguments.split()], catch_exceptions=False)
    assert result.exit_code == 2
    assert message in result.output


def test_a_port_that_is_taken_is_reported(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(RuntimeError, match="no available port"),
        demo_server(tmp_path, "first-ant", "--no-browser", port=taken.getsockname()[1]),
    ):
        pass


LOADING = {"connections": 0, "execution_state": "busy"}
SHOWN = {"connections": 1, "execution_state": "idle"}
GONE = {"connections": 0, "execution_state": "idle"}


def test_only_a_kernel_that_stays_without_its_page_is_ended():
    states = [LOADING] * 20 + ([GONE] * CHECKS_WITHOUT_PAGE + [SHOWN]) * 2
    states += [GONE] * (CHECKS_WITHOUT_PAGE + 1)
    checks_left_at_the_end = []

    class Kernels(TidyKernels):
        def kernel_model(self, kernel_id):
            return states.pop(0)

        async def shutdown_kernel(self, kernel_id):
            checks_left_at_the_end.append(len(states))

    async def watch(kernels):
        while states:
            await kernels.cull_kernel_if_idle("kernel")

    asyncio.run(watch(Kernels()))
    assert checks_left_at_the_end == [0]
