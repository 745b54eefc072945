"""Turns values into colours. A scale remembers what it has seen, so its colours stay steady."""

import colorsys
import math
from collections.abc import Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from antsim.engine.looks import PALETTE, Colours, Looks, Span, Sprite
from antsim.engine.recording.readings import Categories, Label, classified, label_of
from antsim.engine.world import BaseWorld
from antsim.view.render.colours import is_colour, parse
from antsim.view.render.pixel_loops import Integers

Coloured = tuple[Integers, Sequence[str]]  # for each value an index, and the colours
KeyRow = tuple[str, str]  # a colour or "", and a text

VIRIDIS = ("#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725")
BOOLEANS = PALETTE[2], PALETTE[0]
NO_NUMBER = "#909090"
LEVELS, KEY_LEVELS = 33, 5  # of a continuous scale, and those of them that its key shows
MOST_KEY_ROWS = 12
MOST_REMEMBERED = 1000  # texts; each further one gets a colour that follows from its letters
ALIKE = 0.45  # two colours that are closer than this are easily confused
LARGEST, SMALLEST = 1e300, 1e-300  # beyond these, the arithmetic of a scale would overflow
ROUND_NUMBERS = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)


class ColourScale:
    """A few whole numbers are categories. After any other number it is continuous for good."""

    def __init__(self, title: str, colours: Colours, span: Span | None) -> None:
        self.title, self._declared_span = title, span
        self._chosen: dict[Label, str] = {}
        if isinstance(colours, Mapping):
            self._chosen = {label_of(value): colour for value, colour in colours.items()}
        self._has_dict = bool(self._chosen)
        self._listed = () if isinstance(colours, Mapping) else tuple(colours)
        for colour in self._chosen.values():
            parse(colour)  # a misspelling is reported now, not when its value turns up
        self._gradient = _gradient(self._listed or VIRIDIS)
        self._is_continuous, self._is_whole, self._has_nan = span is not None, True, False
        self._extremes = math.inf, -math.inf

    def colours_of(self, values: NDArray[Any]) -> Coloured:
        found = classified(values)
        if not isinstance(found, Categories):
            if (few := self._as_categories(found)) is None:
                return self._levels(found), (*self._gradient, NO_NUMBER)
            found = few
        for label in sorted(set(found.labels) - self._chosen.keys(), key=_naming_order):
            if len(self._chosen) < MOST_REMEMBERED:
                self._chosen[label] = self._new_colour(label)
        return found.indices, [self.colour_of(label) for label in found.labels]

    def colour_of(self, label: Label) -> str:
        text, palette = str(label), self._listed or PALETTE
        spare = text if is_colour(text) else palette[sum(map(ord, text)) % len(palette)]
        return self._chosen.get(label, spare)

    def key(self) -> list[KeyRow]:
        if self._is_continuous:
            rows = [*self._samples(), *[(NO_NUMBER, "nan")] * self._has_nan]
        else:
            labels = list(self._chosen) if self._has_dict else sorted(self._chosen, key=in_order)
            rows = [(self._chosen[label], text_of(label)) for label in labels]
        more = [("", "…")] if len(rows) > MOST_KEY_ROWS else []
        return [("", self.title), *rows[:MOST_KEY_ROWS], *more]

    def _samples(self) -> list[KeyRow]:
        low, high = self._span()
        # Five samples of six whole numbers would look like a list with one missing.
        is_short = self._is_whole and high - low < len(PALETTE)
        ticks = np.linspace(low, high, 2 * len(PALETTE) if is_short else KEY_LEVELS)
        if self._is_whole:
            ticks[1:-1] = np.rint(ticks[1:-1]).clip(low, high)
        ticks = np.unique(ticks)
        texts = list(map(text_of, ticks.tolist()))
        texts[0] += " or less" * (self._extremes[0] < low)
        texts[-1] += " or more" * (self._extremes[1] > high)
        return [*zip((self._gradient[level] for level in self._levels(ticks)), texts, strict=True)]

    def _as_categories(self, given: NDArray[np.float64]) -> Categories | None:
        """None if the numbers need a continuous scale."""
        finite = given[np.isfinite(given)]
        low, high = self._extremes
        self._extremes = float(finite.min(initial=low)), float(finite.max(initial=high))
        self._is_whole = self._is_whole and bool((finite == np.floor(finite)).all())
        if not self._is_continuous and (self._has_dict or self._is_whole):
            distinct = np.unique(given)
            labels = ["nan" if math.isnan(one) else one for one in distinct.tolist()]
            if self._are_few({*labels, *self._chosen} - {"nan"}):
                return Categories(labels, distinct.searchsorted(given))
        self._is_continuous = True
        return None

    def _are_few(self, labels: set[Label]) -> bool:
        if self._listed:  # then 0 takes the first colour, 1 the second, and so on
            return labels <= set(range(len(self._listed)))
        return self._has_dict or len(labels) <= len(PALETTE)

    def _span(self) -> Span:
        return self._declared_span or round_span(*self._extremes)

    def _levels(self, numbers: NDArray[np.float64]) -> Integers:
        low, high = np.clip(self._span(), -LARGEST, LARGEST)
        levels = np.rint((numbers.clip(low, high) - low) / (high - low) * (LEVELS - 1))
        is_nan = np.isnan(levels)
        self._has_nan |= bool(is_nan.any())
        levels[is_nan] = LEVELS
        return np.asarray(levels, np.int64)

    def _new_colour(self, label: Label) -> str:
        if label == "nan":
            return NO_NUMBER
        if isinstance(label, str) and is_colour(label) and not self._listed:
            return label
        palette = self._listed or (BOOLEANS if isinstance(label, bool) else PALETTE)
        if self._listed and not isinstance(label, str):
            return palette[-1 if label is True else _place(label, palette)]
        start = _place(label, palette)
        taken = list(self._chosen.values())
        if not self._listed and set(PALETTE) <= set(taken):
            return _further_colour(len(taken))
        others = [parse(colour) for colour in set(taken) - {*palette, *PALETTE}]

        def clashes(colour: str) -> tuple[int, bool]:
            return taken.count(colour), any(math.dist(parse(colour), to) < ALIKE for to in others)

        return min([*palette[start:], *palette[:start]], key=clashes)


_SCALES: WeakKeyDictionary[BaseWorld, dict[str, ColourScale]] = WeakKeyDictionary()


def scale_for(world: BaseWorld, title: str, declared: Sprite | Looks) -> ColourScale:
    """All pictures of one world share their scales."""
    arguments = title, declared.colours, declared.range
    return _SCALES.setdefault(world, {}).setdefault(repr(arguments), ColourScale(*arguments))


def share_scales(first: BaseWorld, second: BaseWorld) -> None:
    """Let a colour mean the same in two worlds that are shown side by side."""
    _SCALES[second] = _SCALES.setdefault(first, {})


def round_span(low: float, high: float) -> Span:
    """Round ends for these extremes, which keep a scale still for most of the time."""
    low, high = max(low, -LARGEST), min(high, LARGEST)
    if high - low <= max(SMALLEST, 1e-9 * abs(high)) or 0 <= low <= high / 2:
        low, high = (0, 0) if low > high else (min(low, 0), max(high, 0))
        low, high = 0 - round_up(-low), round_up(high)
        return (low, high) if low < high else (0, 1)
    unit = 10.0 ** math.floor(math.log10(high - low))
    return unit * math.floor(low / unit), unit * math.ceil(high / unit)


def round_up(value: float) -> float:
    if value < SMALLEST:
        return 0
    unit = 10.0 ** math.floor(math.log10(value))
    return unit * next(number for number in ROUND_NUMBERS if number * unit >= value * (1 - 1e-9))


def text_of(label: Label) -> str:
    return str(label) if isinstance(label, str | bool) else f"{label + 0:,.10g}"


def in_order(label: Label) -> tuple[bool, Label]:
    """Numbers come before texts."""
    return isinstance(label, str), label


def _naming_order(label: Label) -> tuple[bool, tuple[bool, Label]]:
    """Texts that name a colour come first, so that the others can avoid it."""
    return not is_colour(str(label)), in_order(label)


def _place(label: Label, palette: Sequence[str]) -> int:
    """A whole number prefers the same colour in every world."""
    return 0 if isinstance(label, str) or not math.isfinite(label) else int(label) % len(palette)


def _further_colour(number: int) -> str:
    """Steps of the golden ratio keep hues apart, however many there are."""
    levels = colorsys.hls_to_rgb(number * 0.618034 % 1, 0.3 + 0.2 * (number % 3), 0.7)
    return "#" + bytes(round(255 * level) for level in levels).hex()


def _gradient(colours: Sequence[str]) -> list[str]:
    at, stops = np.linspace(0, len(colours) - 1, LEVELS), np.arange(len(colours))
    channels = [np.interp(at, stops, one) for one in np.transpose([parse(c) for c in colours])]
    return ["#" + bytes(level).hex() for level in np.rint(255 * np.c_[*channels]).astype(np.uint8)]
