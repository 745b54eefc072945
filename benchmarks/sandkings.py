"""Tables VI to XI of the Sandkings paper, beside ours: `python -m benchmarks.sandkings`.

The parameters were calibrated on seeds below 100, so these runs start at 1000.
"""

import argparse
import math
from pathlib import Path

import pandas

import antsim

FIRST_SEED = 1000
TICK_CAP = 25_000
MAW = {
    "death_tick": "Death tick",
    "lost": "Lost",
    "peak": "Max",
    "meat": "Meat",
    "non_meat": "Non-meat",
}
TASKS = {"fetch": "Food", "hunt": "Creature", "defend": "Defend", "war": "War", "raid": "Raid"}
GENERAL = {
    "ticks": "Ticks",
    "enemies_spawned": "Enemies spawned",
    "food_dropped": "Food dropped",
    "alliances": "Alliances",
}
NUMERALS = {"friendly": ("VI", "VII", "VIII"), "deadly": ("IX", "X", "XI")}
# The rows of the paper's three tables, one after another. None is a cell that it does not have.
PUBLISHED = {
    "friendly": [
        {"Average": (7971.6, 39.9, 134.6, 3.2), "Per tick": (None, 0.005, 0.017, 0.0004)},
        {
            "Total": (2639.2, 76.53, 42.33, 116.55, 23.3),
            "Per tick": (None, 0.01, 0.01, 0.01, 0),
            "Winner": (None, 89.13, 51.25, 136.88, 30.63),
            "Losers": (3650.56, 73.52, 38.11, 103.11, 19.59),
        },
        {
            "Total": (23, 16.93, 0.1, 0.25, None),
            "Per tick": (0, 0, 0, 0, None),
            "Winner": (41.75, 27.88, 0.13, 0.5, None),
            "Losers": (16.63, 13.74, 0.11, 0.15, None),
        },
    ],
    "deadly": [
        {"Average": (3599, 18, 18.6, 4.5), "Per tick": (None, 0.005, 0.005, 0.0013)},
        {
            "Total": (2074.25, 34.2, 17.73, 40.95, 3.75),
            "Per tick": (None, 0.01, 0, 0.01, 0),
            "Winner": (None, 26.5, 26, 53.5, 5.2),
            "Losers": (2765.67, 36.77, 14.97, 36.77, 3.27),
        },
        {
            "Total": (3.1, 5.13, 0.13, 0.25, None),
            "Per tick": (0, 0, 0, 0, None),
            "Winner": (4.2, 7.1, 0, 0.3, None),
            "Losers": (2.73, 4.47, 0.17, 0.23, None),
        },
    ],
}


def per_run(runs: pandas.DataFrame, row: str, name: str) -> pandas.Series | None:
    """One cell of a table, for each run. Winner and losers come from the runs with a winner."""
    if row in ("Per tick", "Winner") and name in ("ticks", "death_tick"):
        return None
    mean = runs[name] / (1 if name in GENERAL else 4)
    if row in ("Average", "Total"):
        return mean
    if row == "Per tick":
        return mean / runs["ticks"]
    winner = runs.get(f"winner_{name}", 0)
    return (winner if row == "Winner" else (runs[name] - winner) / 3)[runs["maws"] == 1]


def digits(value: float) -> str:
    places = max(0, 2 - math.floor(math.log10(abs(value)))) if value else 0
    return f"{value:,.{places if abs(value) >= 1 else places - 1 if value else 0}f}"


def estimate(values: pandas.Series) -> str:
    """The mean and its 95% confidence interval."""
    [found] = antsim.summarise(pandas.DataFrame({"value": values}), "value").itertuples()
    if not found.runs or math.isnan(found.low):
        return "too few runs"
    return f"{digits(found.mean)} ({digits(found.low)} to {digits(found.high)})"


def cell(values: pandas.Series | None, published: float | None) -> str:
    if values is None:
        return ""
    return estimate(values) + ("" if published is None else f" *{published:,g}*")


def show(title: str, heads: list[str], rows: list[list[str]]) -> None:
    lines = [[title, *heads], ["---"] * (len(heads) + 1), *rows]
    print("\n".join(f"| {' | '.join(line)} |" for line in lines), end="\n\n")


def show_papers_tables(setting: str, runs: pandas.DataFrame) -> None:
    tables = zip(NUMERALS[setting], (GENERAL, MAW, TASKS), PUBLISHED[setting], strict=True)
    for numeral, columns, published in tables:
        rows = [
            [row, *map(cell, [per_run(runs, row, name) for name in columns], values)]
            for row, values in published.items()
        ]
        show(f"{numeral}, {setting}", list(columns.values()), rows)


def fates(runs: pandas.DataFrame) -> dict[str, str]:
    deaths = runs["maws_slain"] + runs["maws_mauled"] + runs["maws_starved"]
    return {
        "Runs": str(len(runs)),
        f"Runs that reached the cap of {TICK_CAP:,} ticks": str((runs["maws"] > 1).sum()),
        "Runs that left no Maw alive": str((runs["maws"] == 0).sum()),
        "Runs in which a mobile was refused food": str((runs["refusals"] > 0).sum()),
        "Runs in which a Maw lost health to hunger": str((runs["wasting"] > 0).sum()),
        "Maws that starved, in a run": estimate(runs["maws_starved"]),
        "Maws killed by enemies": estimate(runs["maws_mauled"]),
        "Maws killed by other tribes": estimate(runs["maws_slain"]),
        "The same, as a share of the dead": estimate(runs["maws_slain"] / deaths),
        "Maws killed and eaten by other tribes": estimate(runs["maws_eaten"]),
        "The same, in 10,000 ticks": estimate(10_000 * runs["maws_eaten"] / runs["ticks"]),
        "Calories from them": estimate(runs["cannibal_calories"]),
    }


def play(setting: str, seeds: int, workers: int | None) -> pandas.DataFrame:
    numbers = range(FIRST_SEED, FIRST_SEED + seeds)
    runs = antsim.sweep(f"sandkings-{setting}", seeds=numbers, ticks=TICK_CAP, workers=workers)
    if len(runs) < seeds or runs["error"].notna().any():
        raise SystemExit("Some runs failed or were stopped, so the tables would be biased.")
    return runs.assign(setting=setting)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--save", type=Path, metavar="CSV", help="also write a row for each run")
    parser.add_argument("--load", type=Path, metavar="CSV", help="make the tables from saved runs")
    options = parser.parse_args()
    if options.load:
        runs = pandas.read_csv(options.load)
    else:
        runs = pandas.concat(
            [play(setting, options.seeds, options.workers) for setting in NUMERALS]
        )
    if options.save:
        runs.to_csv(options.save, index=False)
    settings = {setting: runs[runs["setting"] == setting] for setting in NUMERALS}
    print("Our mean (95% confidence interval), and *the paper's*.\n")
    for setting, table in settings.items():
        show_papers_tables(setting, table)
    friendly, deadly = map(fates, settings.values())
    show(
        "How runs end", list(settings), [[name, friendly[name], deadly[name]] for name in friendly]
    )


if __name__ == "__main__":
    main()
