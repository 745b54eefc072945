"""Runs cells under nbval, in a kernel that lives in a sandbox and can be replaced.

nbval stays outside, so the sandbox holds no check that has yet to run. This is the only file that
uses its inner names, which are why pyproject.toml holds it to one minor version.
"""

import ast
import contextlib
import io
import os
import subprocess
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from queue import Empty
from types import SimpleNamespace
from typing import Any, TypeVar
from unittest import mock

import pytest
from ipykernel.kernelspec import get_kernel_dict
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager
from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbCell, IPyNbFile, NbCellError

from antsim.classroom.sandbox.bubblewrap import Sandbox
from antsim.classroom.sandbox.limits import LimitMonitor, OverLimit

Result = TypeVar("Result")
NewSandbox = Callable[[], contextlib.AbstractContextManager[Sandbox]]

GLANCE = 0.1  # seconds between two looks at the limits
START_SECONDS = 600  # seconds, which leaves room for compiling the engine
KERNEL_OPTIONS = ["--IPKernelApp.capture_fd_output=False", "--HistoryManager.enabled=False"]
FIRST_CELL = """from antsim.classroom.grading.in_sandbox import CheckRunner
forget, run, check, picture = CheckRunner().calls()"""
PLAIN_PYTEST = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""}
DIED = "It crashed Python, or ended it."


class SandboxedKernel(RunningKernel):  # type: ignore[misc]
    """nbval's own would wait out its whole timeout for a dead kernel, and by the wall clock."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        # A sandbox has no network, so they talk through files in its folder.
        files = {"transport": "ipc", "ip": str(sandbox.folder / "k")} if os.name == "posix" else {}
        self.km = KernelManager(connection_file=str(sandbox.folder / "kernel.json"), **files)
        spec = get_kernel_dict(extra_arguments=KERNEL_OPTIONS)
        self.km._kernel_spec = KernelSpec(**spec | {"argv": sandbox.command(spec["argv"])})
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        # A kernel that is told its parent's id leaves when it cannot see that process.
        self.km.start_kernel(
            env=sandbox.environment(),
            cwd=sandbox.home,
            independent=sandbox.isolation.is_on,
            **quiet,
        )
        self.kc = self.km.client()

    def connect(self) -> None:
        self.kc.start_channels(stdin=False, hb=False, control=False)
        self.allow(START_SECONDS)
        while True:  # what it publishes before we have subscribed is lost
            asked = self.kc.kernel_info()
            self.await_reply(asked)
            with contextlib.suppress(Empty):
                self.kc.get_iopub_msg(timeout=GLANCE)
                return

    def allow(self, seconds: float) -> None:
        provisioner: Any = self.km.provisioner
        self.monitor = LimitMonitor(provisioner.pid, self.sandbox.folder, seconds)

    def get_message(self, stream: str, timeout: float | None = None) -> Any:
        receive = self.kc.get_iopub_msg if stream == "iopub" else self.kc.get_shell_msg
        while True:
            with contextlib.suppress(Empty):
                return receive(timeout=GLANCE)
            if not self.is_alive():
                raise OverLimit(DIED)
            self.monitor.check()


class KernelSession:
    """A notebook that is made up as it runs, since what comes next depends on what has happened."""

    def __init__(self, file: Any, new_sandbox: NewSandbox) -> None:
        self.file, self.new_sandbox = file, new_sandbox
        self.stack = contextlib.ExitStack()

    def start(self) -> None:
        """Whatever goes wrong here is no student's fault."""
        self.file.kernel = SandboxedKernel(self.stack.enter_context(self.new_sandbox()))
        self.stack.callback(self.file.kernel.stop)
        try:
            self.file.kernel.connect()
            self.execute(FIRST_CELL, START_SECONDS)
        except (OverLimit, NbCellError) as error:
            details = getattr(error, "inner_traceback", "")
            raise RuntimeError(f"The grader's kernel did not start. {error} {details}") from None

    def stop(self) -> None:
        self.file.kernel = None
        self.stack.close()

    def call(self, function: str, *arguments: object, seconds: float) -> Any:
        """Call a function of in_sandbox.py. After an `OverLimit`, a new kernel is started."""
        if self.file.kernel is None:
            self.start()
        try:
            outputs = self.execute(f"{function}(*{arguments!r})", seconds)
            [result] = [one for one in outputs if one.output_type == "execute_result"]
            return ast.literal_eval(result.data["text/plain"])
        except OverLimit:
            self.stop()
            raise
        except (NbCellError, ValueError, KeyError, SyntaxError, RuntimeError):
            self.stop()
            raise OverLimit("It broke the Python that was checking it.") from None

    def execute(self, source: str, seconds: float) -> Any:
        cell = SimpleNamespace(source=source, execution_count=None, outputs=[])
        item = IPyNbCell.from_parent(
            self.file, name="cell", cell_num=0, cell=cell, options=defaultdict(bool)
        )
        if not self.file.kernel.is_alive():
            raise OverLimit(DIED)
        self.file.kernel.allow(seconds)
        item.runtest()
        return item.test_outputs


def under_nbval(work: Callable[[KernelSession], Result], new_sandbox: NewSandbox) -> Result:
    """Do some work as the test loop of a pytest session that no configuration can reach."""
    results: list[Result] = []
    errors: list[BaseException] = []

    class Plugin:
        def pytest_collection(self) -> bool:
            return True

        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            cells = KernelSession(IPyNbFile.from_parent(session, path=Path(__file__)), new_sandbox)
            try:
                results.append(work(cells))
            except BaseException as error:  # pytest would print it and carry on
                errors.append(error)
            finally:
                cells.stop()
            return True

    options = ["-p", "nbval.plugin", "--nbval-lax", "-c", os.devnull, "--noconftest"]
    options += ["--assert=plain", "--capture=no", f"--rootdir={Path(__file__).parent}"]
    for plugin in "cacheprovider", "faulthandler", "logging", "unraisableexception":
        options += ["-p", f"no:{plugin}"]
    with mock.patch.dict(os.environ, PLAIN_PYTEST), contextlib.redirect_stdout(io.StringIO()):
        status = pytest.main([*options, "-qq"], plugins=[Plugin()])
    if not results:
        raise errors[0] if errors else RuntimeError(f"pytest ended with {status!r}.")
    return results[0]
