"""`summarise`: means with 95% confidence intervals."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from antsim.engine.errors import hides_engine, suggestion
from antsim.experiments.reporting import warn

if TYPE_CHECKING:
    import pandas

CONFIDENCE = 0.95
Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations
STATISTICS = ["mean", "low", "high", "runs"]


@hides_engine
def summarise(
    table: pandas.DataFrame, measure: str, by: str | Sequence[str] | None = None
) -> pandas.DataFrame:
    """For each setting, a measure's `mean`, its 95% interval from `low` to `high`, and the `runs`.

    The settings are the varied parameters, or the columns that `by` names. A history is summarised
    for each tick. A measure that is only ever true or false, or 0 or 1, is treated as a share.
    """
    keys = grouping(table, measure, by)
    samples = samples_of(table, measure, keys)
    groups = samples.groupby(keys or np.zeros(len(samples)), sort=False, dropna=False)
    found = groups.agg(
        mean=("_value", "mean"),
        spread=("_value", "std"),
        n=("_value", "count"),
        runs=("_runs", "sum"),
    )
    if is_share(samples["_value"]):
        found["low"], found["high"] = share_interval(found["mean"], found["n"])
    else:
        found["low"], found["high"] = mean_interval(found["mean"], found["spread"], found["n"])
    if is_share(table[measure]):  # also where it was averaged over each seed
        found[["low", "high"]] = found[["low", "high"]].clip(0, 1)
    return found[STATISTICS].reset_index(drop=not keys)


def is_share(values: pandas.Series[Any]) -> bool:
    return bool(values.dropna().isin([0, 1]).all())


def varied_in(table: pandas.DataFrame) -> list[str]:
    """A sweep puts the varied parameters before `seed`."""
    names = list(table.columns)
    return names[: names.index("seed")] if "seed" in names else []


def grouping(table: pandas.DataFrame, measure: str, by: str | Sequence[str] | None) -> list[str]:
    """The columns that tell the settings apart."""
    import pandas

    if not isinstance(table, pandas.DataFrame):
        raise TypeError(f"A table from `sweep` must come first, not a `{type(table).__name__}`.")
    names = list(table.columns)
    if "error" in names and len(table) and table["error"].notna().all():
        raise ValueError(f"Every run failed. The first says:\n{table['error'].iloc[0]}")
    if by is None:
        by = varied_in(table)
    keys = [by] if isinstance(by, str) else list(by)
    for name in [measure, *keys]:
        if not isinstance(name, str):
            raise TypeError('Name a column in quotes, as in "delivered".')
        if name not in names:
            raise ValueError(f"The table has no column `{name}`{suggestion(name, names)}")
    if measure in keys:
        hint = f" Its measure is `measured_{measure}`." if f"measured_{measure}" in names else ""
        raise ValueError(f"`{measure}` tells the settings apart, so it has no mean.{hint}")
    for name in set(keys) & set(STATISTICS):
        raise ValueError(f"A summary has a column `{name}` of its own: rename that of the table.")
    return list(dict.fromkeys([*keys, "tick"] if "tick" in names and measure != "tick" else keys))


def samples_of(table: pandas.DataFrame, measure: str, keys: list[str]) -> pandas.DataFrame:
    """One `_value` for each setting and seed. Runs that share a seed are not independent."""
    try:
        values = table[measure].astype(float)
    except (TypeError, ValueError):
        raise TypeError(f"`{measure}` must hold numbers, or true and false.") from None
    if "error" in table and (failed := table["error"].notna()).any():
        warn(f"Failed runs are left out: {failed.sum():,}.")
        values = values.mask(failed)
    samples = table[keys].assign(_value=values, _runs=values.notna())
    if "seed" not in table:
        return samples.dropna(subset="tick") if "tick" in keys else samples
    samples["_seed"] = table["seed"].array
    if "tick" in keys:  # a failed run has no history, and so no tick
        samples = samples[table["tick"].notna().to_numpy() & ~is_stray_ending(table, keys)]
    groups = samples.groupby([*keys, "_seed"], sort=False, dropna=False)
    return groups.agg({"_value": "mean", "_runs": "sum"}).reset_index()


def is_stray_ending(history: pandas.DataFrame, keys: list[str]) -> Any:
    """With `every`, a run may end in a tick for which those that went on have no row.

    A mean for that tick would be one of the ending runs alone.
    """
    setting = [key for key in keys if key != "tick"]
    run = [*varied_in(history), "seed", *setting]

    def over(columns: list[str], values: Any, how: str) -> Any:
        by = [history[name].reset_index(drop=True) for name in columns] or np.zeros(len(history))
        return values.groupby(by, sort=False, dropna=False).transform(how)

    tick = history["tick"].reset_index(drop=True)
    is_ending = (tick == over(run, tick, "max")) & (tick > over(run, tick, "min"))
    return (over(keys, is_ending, "all") & (tick < over(setting, tick, "max"))).to_numpy()


def mean_interval(mean: Any, spread: Any, count: Any) -> tuple[Any, Any]:
    """Student's t interval."""
    half = count.map(t_factor) * spread / np.sqrt(count)
    return mean - half, mean + half


def share_interval(share: Any, count: Any) -> tuple[Any, Any]:
    """Wilson's interval, which stays between 0 and 1 and is not empty after ten wins in ten."""
    centre = (share * count + Z**2 / 2) / (count + Z**2)
    half = Z * np.sqrt(share * (1 - share) * count + Z**2 / 4) / (count + Z**2)
    return (centre - half).clip(0, share), (centre + half).clip(share, 1)


@functools.cache
def t_factor(count: int) -> float:
    """How many standard errors make the interval of a mean of so many values.

    SciPy has this, but Numba would import it at every start. With f degrees of freedom and
    t = sqrt(f) tan(angle), the angle has the density cos(angle) ** (f - 1).
    """
    freedom = count - 1
    if freedom < 1:
        return math.nan
    edges = np.linspace(0, min(math.pi / 2, 10 / math.sqrt(freedom)), 10_001)
    area = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) * math.tan(np.interp(CONFIDENCE * area[-1], area, edges[1:]))
