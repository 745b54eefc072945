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

    def record(self, tick: int, measures: Mapping[str, float]) -> None:
        """Add a row, or replace the last one if it is for the same tick."""
        try:
            row = array("d", (tick, *measures.values()))
        except (TypeError, AttributeError):
            raise TypeError(f"`measures` must give a dict of numbers, not {measures!r}.") from None
        if not self.values:
            self.names = tuple(measures)
        elif tuple(measures) != self.names:
            raise ValueError(f"`measures` must give the same names in every tick: {self.names}.")
        elif self.values[-len(row)] == tick:
            del self.values[-len(row) :]
        self.values.extend(row)
        self.latest = measures

    def columns(self) -> dict[str, Any]:
        table = np.array(self.values).reshape(-1, len(self.names) + 1)
        columns = dict(zip(("tick", *self.names), table.T, strict=True))
        for name, column in columns.items():
            if isinstance(self.latest.get(name, 0), Integral) and not (column % 1).any():
                columns[name] = column.astype(np.int64)
        return columns
