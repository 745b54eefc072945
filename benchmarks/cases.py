"""What is measured: each workload in each of its sizes."""

from dataclasses import dataclass, replace
from enum import StrEnum

from benchmarks.ants import settings as ants
from benchmarks.examples import settings as examples
from benchmarks.flocking import settings as flocking
from benchmarks.schelling import settings as schelling
from benchmarks.wolf_sheep import settings as wolf_sheep

Settings = (
    ants.AntSettings
    | flocking.FlockSettings
    | wolf_sheep.PastureSettings
    | schelling.TownSettings
    | examples.ExampleSettings
)


class Workload(StrEnum):
    ANTS = "ants"
    FLOCKING = "flocking"
    WOLF_SHEEP = "wolf-sheep"
    SCHELLING = "schelling"
    EXAMPLES = "examples"


@dataclass(frozen=True)
class Case:
    name: str
    workload: Workload
    settings: Settings
    uncompiled_ticks: int | None = None  # where code that is not compiled would take minutes
    must: float = 0  # times as fast as Mesa, or 0 if it has no target
    aim: float = 0
    compiled: bool = True  # whether its target is for native code on all cores

    def shortened(self, ticks: int) -> "Case":
        return replace(self, settings=replace(self.settings, ticks=ticks))


SMALL_ANTS = Case("Ants 2,000", Workload.ANTS, ants.SMALL, must=100, aim=200)
MILLION_ANTS = Case("Ants 1,000,000", Workload.ANTS, ants.MILLION)

# Within a workload, the smallest comes first.
CASES = [
    SMALL_ANTS,
    Case("Ants 20,000", Workload.ANTS, ants.LARGE, must=170, aim=250),
    Case("Flocking small", Workload.FLOCKING, flocking.SMALL),
    Case("Flocking large", Workload.FLOCKING, flocking.LARGE, must=350, aim=600),
    Case("Flocking 10,000", Workload.FLOCKING, flocking.HUGE, uncompiled_ticks=3),
    Case(
        "Wolf-sheep small", Workload.WOLF_SHEEP, wolf_sheep.SMALL, must=2.5, aim=5, compiled=False
    ),
    Case("Wolf-sheep large", Workload.WOLF_SHEEP, wolf_sheep.LARGE, must=150, aim=450),
    Case("Schelling small", Workload.SCHELLING, schelling.SMALL),
    Case("Schelling large", Workload.SCHELLING, schelling.LARGE, must=60, aim=90),
    *(
        Case(name, Workload.EXAMPLES, settings, must=50, aim=150)
        for name, settings in (
            ("`wealth`", examples.WEALTH),
            ("`wealth` x 10", examples.LARGE_WEALTH),
            ("`network-epidemic`", examples.NETWORK),
            ("`network-epidemic` x 10", examples.LARGE_NETWORK),
            ("`sugarscape`", examples.SUGARSCAPE),
            ("`life`", examples.LIFE),
            ("`prisoners-dilemma`", examples.DILEMMA),
        )
    ),
]


def choose_cases(workloads: list[Workload], quick: bool) -> list[Case]:
    """Every size of these workloads or, if quick, ten ticks of the smallest."""
    chosen = []
    for workload in dict.fromkeys(workloads):
        sizes = [case for case in CASES if case.workload == workload]
        chosen += [sizes[0].shortened(10)] if quick else sizes
    return chosen
