"""Where calls go: to this machine's cores, or to a Dask cluster. Only this file knows Dask."""

import contextlib
import importlib.metadata
import platform
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from antsim.experiments.attempts import Outcome
from antsim.experiments.reporting import warn
from antsim.experiments.workers import call_in_worker, raise_file_limit_for, shut_down
from antsim.support.interrupts import interruptible

Submit = Callable[[Any, float], Future[Outcome]]  # takes an item and a time limit


@contextlib.contextmanager
def on_cores(pickled_task: bytes, workers: int) -> Iterator[Submit]:
    batch, threads = (
        uuid.uuid4().hex,
        ThreadPoolExecutor(raise_file_limit_for(workers), "antsim-sweep"),
    )
    try:
        yield lambda item, limit: threads.submit(call_in_worker, batch, pickled_task, item, limit)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        shut_down(batch)
        threads.shutdown()


@contextlib.contextmanager
def on_cluster(pickled_task: bytes, cluster: Any) -> Iterator[Submit]:
    with interruptible(connected, cluster) as client:
        if not interruptible(client.nthreads):
            warn("The cluster has no workers yet, so this waits for one.")
        interruptible(check_versions, client)
        batch, executor = uuid.uuid4().hex, client.get_executor(pure=False)
        # It travels once to each worker. Unlike scattered data, a task outlives its worker.
        shared = client.submit(bytes, pickled_task, pure=False)
        try:
            yield lambda item, limit: executor.submit(call_in_worker, batch, shared, item, limit)
        finally:
            if client.status == "running":
                client.cancel(shared)  # and with it all calls
                client.run(shut_down, batch, on_error="ignore")


def connected(cluster: Any) -> contextlib.AbstractContextManager[Any]:
    """A client that was given stays open afterwards."""
    try:
        from distributed import Client
    except ImportError:
        raise ImportError(
            "`cluster` needs Dask. In antsim's folder, run `uv sync --extra cluster` "
            'or `pip install -e ".[cluster]"`.'
        ) from None
    if isinstance(cluster, Client):
        return contextlib.nullcontext(cluster)
    if not (isinstance(cluster, str) and cluster):
        raise TypeError(
            "`cluster` must be a Dask client, or a scheduler's address such as "
            f'"tcp://127.0.0.1:8786", but it is {cluster!r}.'
        )
    client: contextlib.AbstractContextManager[Any] = Client(
        cluster, timeout=10, set_as_default=False
    )
    return client


def check_versions(client: Any) -> None:
    """Functions travel as bytecode, which another Python would crash on."""

    def versions() -> str:  # a local function travels whole, so it runs without antsim
        python = ".".join(platform.python_version_tuple()[:2])
        return f"Python {python} and antsim {importlib.metadata.version('antsim')}"

    for address, theirs in client.run(versions, on_error="return").items():
        if theirs != versions() and not isinstance(theirs, OSError):  # it may just have left
            raise RuntimeError(f"The worker at {address} needs {versions()}, but says: {theirs}")
