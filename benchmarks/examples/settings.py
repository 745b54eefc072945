"""Each classic at its usual size, and those with the shortest ticks at ten times that too."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ExampleSettings:
    scenario: str
    parameters: tuple[tuple[str, float], ...] = ()
    ticks: int = 100


LIFE = ExampleSettings("life")
DILEMMA = ExampleSettings("prisoners-dilemma", ticks=50)
WEALTH = ExampleSettings("wealth")
LARGE_WEALTH = ExampleSettings("wealth", (("size", 63), ("traders", 5_000)), ticks=50)
SUGARSCAPE = ExampleSettings("sugarscape", ticks=50)
NETWORK = ExampleSettings("network-epidemic")
LARGE_NETWORK = ExampleSettings("network-epidemic", (("people", 2_000), ("cases", 30)))
