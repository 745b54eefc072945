"""A class starts at once on one machine: `uv run python benchmarks/first_day.py`.

Real kernels share one cache, and each runs a cell from `import antsim` to a picture.
"""

import asyncio
import os
import platform
import tempfile
import time
from typing import Annotated, Any

import psutil
import typer
from jupyter_client.manager import AsyncKernelManager

from antsim.classroom.jupyter import OwnKernelOnly

CELL = """import antsim
world = antsim.scenario("first-ant", seed=7)
world.step()
world.picture();"""


async def start_kernel(folder: str, number: int) -> tuple[AsyncKernelManager, Any]:
    manager = AsyncKernelManager(
        kernel_spec_manager=OwnKernelOnly(), transport="ipc", ip=f"{folder}/{number}"
    )
    await manager.start_kernel(env=os.environ | {"ANTSIM_CACHE": folder}, cwd=folder)
    client = manager.client()
    client.start_channels()
    await client.wait_for_ready(timeout=600)
    return manager, client


async def run_cell(client: Any) -> None:
    reply = (await client.execute_interactive(CELL, output_hook=lambda _: None))["content"]
    if reply["status"] != "ok":
        raise RuntimeError(f"A kernel failed: {reply['evalue']}")


def processor_time(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def report(label: str, count: int, folder: str) -> None:
    kernels = await asyncio.gather(*(start_kernel(folder, number) for number in range(count)))
    try:
        processes = psutil.Process().children()
        start, spent = time.monotonic(), processor_time(processes)
        await asyncio.gather(*(run_cell(client) for _, client in kernels))
        seconds, spent = time.monotonic() - start, processor_time(processes) - spent
        memory = sum(process.memory_full_info().uss for process in processes) / count / 1e6
        print(f"| {label} | {count} | {seconds:.0f} | {spent:.0f} | {memory:.0f} |", flush=True)
    finally:
        for manager, client in kernels:
            client.stop_channels()
            await manager.shutdown_kernel(now=True)


def main(kernels: Annotated[int, typer.Option(min=1, help="Each takes 200 MB.")] = 30) -> None:
    """Time one kernel on an empty cache, then many on an empty and on a full one."""
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
    print("| Cache | Kernels | Seconds until the last picture | CPU seconds | MB each |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as alone, tempfile.TemporaryDirectory() as shared:
        asyncio.run(report("Empty", 1, alone))
        asyncio.run(report("Empty", kernels, shared))
        asyncio.run(report("Full", kernels, shared))


if __name__ == "__main__":
    typer.run(main)
