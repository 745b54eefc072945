"""Writes the history and the last state of each built-in model, to be compared between systems."""

from pathlib import Path

import pandas as pd

import antsim

SCENARIOS = ["standard", "double-bridge", "boids", "hunting", "silverfish", "sandkings-deadly"]
TICKS = 200


def run(name):
    world = antsim.scenario(name, seed=1)
    world.run(TICKS)
    return pd.concat([world.history, *map(world.table, world.kinds)]).to_csv(lineterminator="\n")


if __name__ == "__main__":
    for name in SCENARIOS:
        Path(f"{name}.csv").write_text(run(name), encoding="utf-8")
