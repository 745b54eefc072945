"""Does once what the labs do. The doctor runs a copy of this file, as a student's own script."""

from dataclasses import dataclass
from importlib import import_module

import antsim
from antsim.classroom.compiling_ahead import compile_the_rest
from antsim.debugging.timeline import Timeline

TICKS = 3


@dataclass
class Stride:
    turn: float


class Walker(antsim.Agent):
    steps: int = 0

    def step(self) -> None:
        self.steps += 1
        self.turn(self.random(-20, 20))
        self.forward()


class Dancer(Walker):
    def step(self) -> None:
        self.turn(Stride(15).turn)


class Meadow(antsim.World):
    kinds = (Walker,)
    walker = antsim.parameter(Walker)
    score: int = 0

    def behaviours(self) -> dict[type[antsim.Agent], type]:
        return {Walker: self.walker}

    def setup(self) -> None:
        self.add(Walker, 5)

    def update(self) -> None:
        self.score += 1

    def measures(self) -> dict[str, float]:
        return {"score": self.score}


def try_the_ants() -> None:
    for name in "first-ant", "street", "standard":
        world = antsim.scenario(name, seed=1)
        world.step()
        world.picture()
    assert world.engine.all_compiled, "The built-in ants do not compile."
    compile_the_rest()  # a hub's administrator fills the shared cache this way


def try_both_speeds() -> None:
    plain, fast = Meadow(seed=1, compiled=False), Meadow(seed=1)
    fast.compile()
    plain.run(TICKS)
    fast.run(TICKS)
    assert fast.engine.all_compiled, "A student's behaviour does not compile."
    assert fast.table(Walker).equals(plain.table(Walker)), "Compiled code gives another result."


def try_rewinding() -> None:
    world = Meadow(seed=1, walker=Dancer)
    timeline = Timeline.hold(world)
    world.run(TICKS)
    assert not timeline.only_looking, "A world cannot be rewound."


def try_a_sweep() -> None:
    table = antsim.sweep(Meadow, seeds=2, ticks=TICKS, workers=2)
    assert list(table["score"]) == [TICKS, TICKS], f"A sweep fails: {table['error'][0]}"


if __name__ == "__main__":
    import_module("antsim.view.live.notebook")
    import_module("matplotlib.pyplot")
    try_the_ants()
    try_both_speeds()
    try_rewinding()
    try_a_sweep()
