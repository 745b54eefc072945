"""A world's measures, tick after tick."""

from array import array
from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np


class History:
    def __init__(self) -> None:
        self.latest: Mapping[str, float] = {}
        self.names: tuple[str, ...] = ()
        self.values = array("d")

    @property
    def tick(self) -> int:
        """The tick of the last row, or -1."""
        return int(self.values[-len(self.names) - 1]) if self.values else -1

    def record(self, tick: int, measures: Mapping[str, float]) -> None:
        """Add a row, or replace the last one if it is for the same tick."""
        if not isinstance(measures, dict) or "tick" in measures:
            raise TypeError(f"`measures` must give a dict without `tick`, not {measures!r}.")
        if not self.values:
            self.names = tuple(measures)
        if tuple(measures) != self.names:
            if set(measures) != set(self.names):
                raise ValueError(
                    f"`measures` must give the same names in every tick: {self.names}."
                )
            measures = {name: measures[name] for name in self.names}
        try:
            row = array("d", (tick, *measures.values()))
        except TypeError:
            raise TypeError(f"`measures` must give only numbers, not {measures!r}.") from None
        replaced = len(row) if self.tick == tick else 0
        self.values[len(self.values) - replaced :] = row
        self.latest = measures

    def columns(self) -> dict[str, Any]:
        table = np.array(self.values).reshape(-1, len(self.names) + 1)
        columns = dict(zip(("tick", *self.names), table.T, strict=True))
        for name, column in columns.items():
            if isinstance(self.latest.get(name, 0), Integral) and not (column % 1).any():
                columns[name] = column.astype(np.int64)
        return columns
