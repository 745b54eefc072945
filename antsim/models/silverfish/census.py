"""Who is how common: the list beside the picture, and the colours that go with it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from antsim.models.silverfish.genes import SPECIES

COLOURS = ("#ff5a3c", "#52bdff", "#b8f53a", "#19c795", "#e868d8", "#9d85ff", "#f2f4f8")
OTHERS = len(COLOURS) - 1  # the six commonest have a colour each, and all others share the last
TRAITS = 2  # in a species' name, unless it takes more to tell it from another

Traits = Callable[[int], list[str]]  # describes a species, with what stands out most first


class Census:
    """A species keeps its colour while it is among the commonest, and gets it back if it can."""

    def __init__(self) -> None:
        self.colours: dict[int, int] = {}  # by species, the commonest first
        self.owners: dict[int, int] = {}  # for each colour, the species that had it last

    def take(self, species: NDArray[np.int64]) -> NDArray[np.int64]:
        """Hand out the colours, and say how many there are of each species."""
        counts = np.bincount(species)
        living = np.flatnonzero(counts)
        # Ties are scrambled, or they would all go to the slowest and most short-lived.
        commonest = living[np.lexsort((living * 7919 % SPECIES, -counts[living]))[:OTHERS]].tolist()
        kept = {one: colour for colour, one in self.owners.items() if one in commonest}
        free = [colour for colour in range(OTHERS) if colour not in kept.values()]
        self.colours = {one: kept[one] if one in kept else free.pop(0) for one in commonest}
        self.owners |= {colour: one for one, colour in self.colours.items()}
        return counts

    def tints(self, species: NDArray[np.int64]) -> NDArray[np.int8]:
        """For each silverfish, its place in `COLOURS`."""
        self.take(species)
        table = np.full(SPECIES, OTHERS, np.int8)
        table[list(self.colours)] = list(self.colours.values())
        return table[species]

    def rows(self, species: NDArray[np.int64], traits_of: Traits) -> list[tuple[str, str, int]]:
        counts = self.take(species)
        rows = [
            (COLOURS[colour], name_among(one, list(self.colours), traits_of), int(counts[one]))
            for one, colour in self.colours.items()
        ]
        if others := len(species) - sum(count for *_, count in rows):
            rows.append(
                (COLOURS[OTHERS], f"{np.count_nonzero(counts) - OTHERS:,} other species", others)
            )
        return rows


def name_among(species: int, listed: list[int], traits_of: Traits) -> str:
    traits, rivals = traits_of(species), [traits_of(one) for one in listed if one != species]
    length = TRAITS
    while any(rival[:length] == traits[:length] for rival in rivals):
        length += 1
    return ", ".join(traits[:length]).capitalize() or "Normal"
