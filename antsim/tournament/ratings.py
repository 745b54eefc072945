"""Strength from results, by the Bradley-Terry model, so that it counts whom one has beaten."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

AVERAGE = 1000
SCALE = 400 / math.log(10)  # as in chess: 400 more means odds of ten to one
SPREAD = 3.0  # of the strengths, before any result; it keeps an unbeaten one's rating finite
SAMPLES = 4000

Result = tuple[int, int, float]  # two players, and the first one's share of the points on one map
Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Rating:
    """The margin and the range of places are 95% intervals."""

    value: float
    margin: float
    best_place: int
    worst_place: int


def ratings(players: int, results: Sequence[Result]) -> list[Rating]:
    """The two matches on a map are not independent, so they count as one result."""
    strengths, covariance = fitted(players, results)
    rng = np.random.default_rng(0)
    draws = rng.multivariate_normal(strengths, covariance, SAMPLES, method="cholesky")
    places = 1 + (-draws).argsort().argsort()
    best, worst = np.quantile(places, [0.025, 0.975], axis=0, method="nearest").tolist()
    # Only differences can be known, so each is measured from the average.
    margins = 1.96 * SCALE * (draws - draws.mean(axis=1, keepdims=True)).std(axis=0)
    values = (AVERAGE + SCALE * strengths).round(3)
    return list(map(Rating, values.tolist(), margins.tolist(), best, worst))


def fitted(players: int, results: Sequence[Result]) -> tuple[Numbers, Numbers]:
    """The likeliest strengths and their covariance, by Newton's method."""
    sides = np.zeros((len(results), players))
    for row, (first, second, _) in enumerate(results):
        sides[row, [first, second]] = 1, -1
    shares, strengths = np.array([share for *_, share in results]), np.zeros(players)
    for _ in range(50):
        expected = 1 / (1 + np.exp(-sides @ strengths))
        slope = sides.T @ (shares - expected) - strengths / SPREAD**2
        bend = sides.T * (expected * (1 - expected)) @ sides + np.eye(players) / SPREAD**2
        strengths += np.linalg.solve(bend, slope).clip(-1, 1)
    return strengths, np.linalg.inv(bend)
