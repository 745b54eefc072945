"""What is measured: each workload in each of its sizes."""

from dataclasses import dataclass, replace
from enum import StrEnum

from benchmarks.ants import settings as ants
from benchmarks.flocking import settings as flocking
from benchmarks.wolf_sheep import settings as wolf_sheep

Settings = ants.AntSettings | flocking.FlockSettings | wolf_sheep.PastureSettings


class Workload(StrEnum):
    ANTS = "ants"
    FLOCKING = "flocking"
    WOLF_SHEEP = "wolf-sheep"


@dataclass(frozen=True)
class Case:
    name: str
    workload: Workload
    settings: Settings
    uncompiled_ticks: int | None = None  # where code that is not compiled would take minutes
    must: int | None = None  # times as fast as Mesa, on all cores
    aim: int | None = None

    def shortened(self, ticks: int) -> "Case":
        return replace(self, settings=replace(self.settings, ticks=ticks))


SMALL_ANTS = Case("Ants 2,000", Workload.ANTS, ants.SMALL, must=100, aim=200)
MILLION_ANTS = Case("Ants 1,000,000", Workload.ANTS, ants.MILLION)

# Within a workload, the smallest comes first.
CASES = [
    SMALL_ANTS,
    Case("Ants 20,000", Workload.ANTS, ants.LARGE, must=80, aim=170),
    Case("Flocking small", Workload.FLOCKING, flocking.SMALL),
    Case("Flocking large", Workload.FLOCKING, flocking.LARGE, must=120, aim=240),
    Case("Flocking 10,000", Workload.FLOCKING, flocking.HUGE, uncompiled_ticks=3),
    Case("Wolf-sheep small", Workload.WOLF_SHEEP, wolf_sheep.SMALL),
    Case("Wolf-sheep large", Workload.WOLF_SHEEP, wolf_sheep.LARGE, must=100, aim=450),
]


def choose_cases(workloads: list[Workload], quick: bool) -> list[Case]:
    """Every size of these workloads or, if quick, ten ticks of the smallest."""
    chosen = []
    for workload in dict.fromkeys(workloads):
        sizes = [case for case in CASES if case.workload == workload]
        chosen += [sizes[0].shortened(10)] if quick else sizes
    return chosen
