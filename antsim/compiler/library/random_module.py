"""The common functions of `random`, in Python that compiles, like those of built_ins.py.

Each must draw the same words in the same order as the original, and round as it does.
"""

import math
import random
from types import EllipsisType
from typing import Any

from antsim.compiler.library.built_ins import surely
from antsim.compiler.library.twister import random_bits, swap_spare_gauss

HIDDEN_GENERATOR = random.random.__self__  # type: ignore[attr-defined]


def fraction() -> float:
    return (random_bits(27) * 2**26 + random_bits(26)) * 2.0**-53


def below(count: int) -> int:
    if not 0 < count < 2**32:
        raise ValueError
    bits, limit = 1, 2
    while limit <= count:
        bits, limit = bits + 1, limit * 2
    while (number := random_bits(bits)) >= count:
        pass
    return number


def uniform(a: float, b: float) -> float:
    return a + (b - a) * fraction()


def randrange(start: int, stop: int | None = None, step: Any = ...) -> Any:
    if surely(step, EllipsisType):
        return choice(range(start) if stop is None else range(start, stop))
    if stop is None:
        raise TypeError
    return choice(range(start, stop, step))


def randint(a: int, b: int) -> Any:
    return randrange(a, b + 1)


def choice(seq: Any) -> Any:
    return seq[below(len(seq))]


def choices(population: Any, weights: Any = None, *, k: int = 1) -> Any:
    count = len(population)
    if weights is None:
        return [population[math.floor(fraction() * count)] for _ in range(k)]
    ends, total = [], 0
    for weight in weights:
        total = total + weight
        ends.append(total)
    if len(ends) != count or not 0 < total < math.inf:
        raise ValueError
    return [population[bisected(ends, fraction() * total)] for _ in range(k)]


def bisected(ends: Any, dart: float) -> int:
    low, high = 0, len(ends) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if dart < ends[middle] else (middle + 1, high)
    return low


def sample(population: Any, k: int) -> Any:
    """Python draws from a pool that shrinks, unless a set of the drawn would take less memory."""
    count, set_size = len(population), 1 if k > 5 else 0
    while 0 < set_size < 3 * k:
        set_size *= 4
    if not 0 <= k <= count:
        raise ValueError
    drawn = []
    if count <= 21 + set_size:
        pool = list(range(count))
        for left in range(count, count - k, -1):
            at = below(left)
            drawn.append(pool[at])
            pool[at] = pool[left - 1]
    while len(drawn) < k:
        if (at := below(count)) not in drawn:
            drawn.append(at)
    return [population[place] for place in drawn]


def shuffle(x: Any) -> None:
    for last in range(len(x) - 1, 0, -1):
        other = below(last + 1)
        x[last], x[other] = x[other], x[last]


def gauss(mu: float = 0.0, sigma: float = 1.0) -> float:
    """Box and Muller's method makes two numbers at once."""
    normal = swap_spare_gauss(math.nan)
    if math.isnan(normal):
        angle = fraction() * math.tau
        radius = math.sqrt(-2.0 * math.log(1.0 - fraction()))
        normal = math.cos(angle) * radius
        swap_spare_gauss(math.sin(angle) * radius)
    return mu + normal * sigma


def normalvariate(mu: float = 0.0, sigma: float = 1.0) -> float:
    """Kinderman and Monahan's ratio of two uniform numbers."""
    while True:
        first, second = fraction(), 1.0 - fraction()
        normal = 4 * math.exp(-0.5) / math.sqrt(2.0) * (first - 0.5) / second
        if normal * normal / 4.0 <= -math.log(second):
            return mu + normal * sigma


def expovariate(lambd: float) -> float:
    return -math.log(1.0 - fraction()) / lambd


FUNCTIONS: dict[str, Any] = {"random": fraction} | {
    function.__name__: function
    for function in (
        *(uniform, randrange, randint, choice, choices, sample, shuffle),
        *(gauss, normalvariate, expovariate),
    )
}
