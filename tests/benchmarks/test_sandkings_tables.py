"""The tables that set runs of the Sandkings beside the paper's."""

import pandas
import pytest

from benchmarks import sandkings as tables
from tests.helpers.sandkings import terrarium


def runs_with_a_winner(count):
    """Rows as a sweep would give them, from the first seeds that leave one Maw alive."""
    rows = []
    for seed in range(20):
        world = terrarium("sandkings-deadly", seed)
        world.run(5000)
        if world.latest["maws"] == 1:
            rows.append({"ticks": world.tick, **world.latest})
        if len(rows) == count:
            break
    return pandas.DataFrame(rows)


def test_the_tables_split_the_totals_between_winner_and_losers():
    runs = runs_with_a_winner(2)
    total, winner, losers = (
        tables.per_run(runs, row, "lost") for row in ("Total", "Winner", "Losers")
    )
    assert len(runs) >= 2
    assert list(4 * total) == pytest.approx(list(winner + 3 * losers))
    assert (winner > 0).all()
    assert (tables.per_run(runs, "Losers", "death_tick") <= runs["ticks"]).all()


def test_a_cell_has_our_mean_its_interval_and_the_papers_value():
    assert tables.cell(pandas.Series([1000.0, 1200, 1400]), 3599) == "1,200 (703 to 1,697) *3,599*"
