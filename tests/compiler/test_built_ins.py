"""The built-ins that do their own arithmetic, as plain Python beside the originals."""

import math
import random

import pytest

from antsim.compiler.library import built_ins

TRIES = 20_000


def any_size(chance):
    return chance.uniform(-1, 1) * 10 ** chance.randint(-12, 12)


def legs(chance):
    return chance.choice([(any_size(chance), any_size(chance)), (chance.random(), chance.random())])


def near_a_tie(chance):
    digits = chance.randint(0, 6)
    tie = (chance.randint(-9999, 9999) + 0.5) / 10**digits
    return chance.choice([tie, math.nextafter(tie, 0), any_size(chance) / 1e4]), digits


def terms(chance):
    return ([any_size(chance) for _ in range(chance.randint(0, 9))],)


@pytest.mark.parametrize(
    ("ours", "original", "arguments"),
    [
        (built_ins.hypot, math.hypot, legs),
        (built_ins.rounded, round, near_a_tie),
        (built_ins.total, sum, terms),
    ],
)
def test_a_built_in_gives_the_same_bits(ours, original, arguments):
    chance = random.Random(1)
    for _ in range(TRIES):
        given = arguments(chance)
        assert repr(ours(*given)) == repr(original(*given)), given
