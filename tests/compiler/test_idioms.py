"""The many ways in which beginners write things give the same bits and errors at both speeds."""

import math
import runpy
import textwrap

import pytest

from antsim import Place
from tests.helpers.worlds import Dot, Sandbox, both_ways, outcome

START = """\
import enum
import math
import random
import numpy as np
from antsim import Place
from tests.helpers.worlds import Dot, Post

SPEEDS = {"slow": 1, "fast": 2.5}
ANGLES = range(-90, 91, 45)
ROW = [1, 2]
ODD = {1, 3, 5.0, "seven"}
TURNS, HALF = np.array([[-30, 0.5], [30, 2]]), np.float64(0.5)
TWO = np.int64(2)
Mood = enum.Enum("Mood", "CALM ANGRY")
Rank = enum.IntEnum("Rank", "LOW HIGH")
PACE = {Mood.CALM: 1, Mood.ANGRY: 2.5}

def step(dot):
    dots, nobody = dot.nearby(Dot), dot.nearby(Dot, 0)
    x, zero, nan = dot.random(-1, 1), dot.x * 0, dot.x * math.nan
"""
BAILS = "bails"

# Each case leaves a number in `out`. With it stands the error that it must raise, or BAILS if it
# may be repeated in plain Python, or None if native code has to manage alone.
COMPREHENSIONS = {
    "out = len([x for x in dots if x.id % 2 if x.x > 3]) + x": None,
    "out = sum(other.x * x for other in dots) + sum(other.x for other in nobody)": None,
    "out = math.copysign(1, sum([-zero])) + sum(a > x for a in ANGLES)": None,
    "out = sum([1, x, 0.25, 3, 1e-17])": BAILS,
    "out = any(dot.random() < 0.3 for _ in dots) + all(a.x for a in nobody) + dot.random()": None,
    "out = min((dot.random() for _ in range(4)), key=lambda a: dot.random())": None,
    "out = max(dots, key=lambda other: other.id % 2, default=dot.nearest(Dot)).id": None,
    "out = math.copysign(1, max([-zero, zero])) + min([x, nan, -5.0])": None,
    "out = max([nan, x])": None,
    "out = next((other.id for other in dots if other.x > 9), -1)": None,
    "out = min((other.id % 2, other) for other in dots)[0]": TypeError,
    "out = min(other.x for other in nobody)": ValueError,
    "out = next(other.x for other in nobody)": StopIteration,
    "out = sum(1 / other.whole for other in dots if other.age) + [1 / zero for _ in dots][0]": (
        ZeroDivisionError
    ),
}
LISTS = {
    "a = list()\nb = a\nfor other in dots:\n    a.append(other.x)\nout = b[-1] + len(b)": None,
    "a = [1]\nfor n in a:\n    if n < 40:\n        a.append(n + 1)\nout = a.index(33)": None,
    "c = [0] * 4\nc[int(dot.random(0, 4))] += x\nout = c[0] + c.count(0)": None,
    "p = [(o.id % 3, o.place, o.x > 5) for o in dots]\nout = p[1][1].y + p[-2][2]": None,
    "out = sorted(dots, key=lambda o: o.id % 2, reverse=x > 0)[1:][:-1][0].id": None,
    "d = dot.nearby(Dot)\nd.sort(key=dot.distance)\nout = d[0].id + (d[1] in dots)": None,
    "out = (dot.nearby(Post) + dots)[0].x + (nobody == []) + (dot.id in ANGLES)": None,
    "out = sorted([x, nan, 0.0, -2.0])[0]": BAILS,
    "out = nan in [n for n in (nan, x)]": BAILS,
    "out = len([n for n in range(40_000)])": BAILS,
    "a = [x]\na[1] = 2\nout = 0": IndexError,
    "out = [x, 2.0].index(3)": ValueError,
    "u, v = dots\nout = u.x": ValueError,
}
LOOPS = {
    "out = 0\nfor i, (a, b) in enumerate(zip(dots, reversed(ANGLES)), 1):\n"
    "    out += i * a.x * b": None,
    "for angle in ANGLES:\n    if angle > 200 * x:\n        break\nelse:\n    angle = 7\n"
    "out = angle": None,
    "out = 0\nwhile (n := dot.random()) < 0.8:\n    if n < 0.1:\n        break\n"
    "else:\n    out = n": None,
    "w = 1.5\nout = w + (w := x) * w + (w := 3.0)": None,
    "out = 0\nfor k in range(3):\n    if k and last < 2:\n        out += last\n    last = x": None,
    "match dot.id % 4:\n    case 0 | 1 if x > 0:\n        out = 1\n    case 2:\n        out = 2\n"
    "    case _:\n        out = 3": None,
    "def f(a, by=2):\n    return a * by * x\nx = 5.0\nout = f(1) + f(by=3, a=x)": None,
    "t = {'l': x, 'r': -x}\nout = (max(t, key=t.get) == 'l') + sum(t.values())": None,
    "out = SPEEDS.get(dot.word, 7) + SPEEDS.get('fast') + ('slow' in SPEEDS)": None,
    "out = SPEEDS.get(dot.word) + 1": TypeError,
    "for missing in nobody:\n    pass\nout = missing.x": UnboundLocalError,
    "if x > 2 and (never := 1):\n    pass\nout = never": UnboundLocalError,
    "out = len(range(0, 5, dot.age))": ValueError,
}
TYPES = {
    "best = None\nfor o in dots:\n    if best is None or o.x < best:\n        best = o.x\n"
    "out = best": None,
    "to = dot.nearest(Post, 2) or dot.nearest(Dot, 1) or (3, x)\nout = dot.distance(to)": None,
    "it = dot.nearest(Post)\nit = dots[0] if x > 0 else it\nit = it.x\nout = it + 1": None,
    "out = len(dot.nearby(Post if x > 0 else Dot))": None,
    "s = 'go' if x > 0 else None\nout = (s == 'go') + 2 * (s is None) + 4 * bool(s)": None,
    "out = ((x > 0) is True) + 2 * (dot.flag is not False) + 4 * (x is True)": None,
    "one = dot.id % 2 if x > 0 else True\nout = one is True": BAILS,
    "spot = dot.place if x > 0 else None\nother = dot.place if dot.id % 2 else None\n"
    "out = (spot == other) + 2 * (spot != (dot.x, dot.y))": None,
    "out = ((1, x) < (1, 0)) + 2 * ((1, 2) >= (1, 2, x)) + 4 * ((zero,) == (-zero,))": None,
    "out = (nan, 1) == (nan, 1)": BAILS,
    "out = math.dist(dot.place, (x, 2)) + math.hypot(*dot.offset(dots[0]))": None,
    "out = math.copysign(1, round(x / 99, 1)) + round(dot.id, 2) + round(0.125 + zero, 2)": None,
    "out = math.hypot(nan, math.inf) + math.hypot(1e200, x) + round(1e14 + x, 3)": BAILS,
    "q, r = divmod(dot.id, -4)\nout = q * r + divmod(x, 0.3)[1] + math.log(dot.x, 3)": None,
    "out = math.hypot(0, x) + math.hypot(-zero, 0) + math.hypot(3, 4)": None,
    "maybe = x if x > 2 else None\nout = -maybe": TypeError,
    "out = (dot.nearest(Post, 0) or dot.nearest(Dot, 0)).x": AttributeError,
}

CHANGES = {
    "a = [o.x for o in dots]\nb = a\na += [x]\na += a\nout = len(b) + b[-1]": None,
    "a = [1, x, 3, 4]\na.insert(-1, 0.5)\na.remove(3)\na.reverse()\ndel a[1]\n"
    "out = a.pop(0) + 2 * a.pop() + 4 * a[::-1][0]": None,
    "a = [0] * (dot.id + 5)\ndel a[1:3]\ndel a[:-2]\na.extend(range(2))\nout = len(a)": None,
    "t = {1: x}\nfor o in dots:\n    t[o.id % 3] = t.get(o.id % 3, 0) + 1\n"
    "out = max(t, key=t.get) + t.pop(1) + sum(k * v for k, v in t.items())": None,
    "s = {o.id % 3 for o in dots}\ns.add(7)\ns.discard(1)\nout = len(s) + (2 in s)": None,
    "out = len(list(filter(lambda o: o.x > x, dots))) + sum(map(abs, (x, -1.0)))": None,
    "try:\n    out = 1 / (dot.id % 2)\nexcept ZeroDivisionError:\n    out = x": BAILS,
    "t = {1: x}\nfor k in t:\n    t[k + 1] = x\nout = 0": RuntimeError,
    "t = {1: x, 2: x}\nfor k in t:\n    t[k + 2] = t.pop(k)\nout = 0": RuntimeError,
    "t = {1: x, 2: x}\nsame = t\nfor k in t:\n    if k == 1:\n        t[3] = same.pop(2) + 1\n"
    "    out = t[k]": BAILS,
    "t, u = {1: x, 2: x}, {1: 0, 2: 0}\nfor k in t:\n    t[k] += u.pop(k)\nout = t[2]": None,
    "p = [(i, o.x) for i in range(3) if i for o in dots if o.id % i]\n"
    "out = len(p) + p[-1][1]": None,
    "a = [o.id % 2 for o in dots]\n"
    "out = (a[:2] == [0, 1]) + 2 * (a != a[::-1]) + {x: 3, 0: 4}[x]": None,
    "best = False\nfor o in dots:\n    if best == False or o.x > best.x:\n        best = o\n"
    "out = best.x": None,
    "g = [] if x > 0 else [1]\ng.extend(o.id % 3 for o in dots if o.id % 3 not in g)\n"
    "out = len(g)": None,
    "r = {'mode': 'go', 'n': 1}\nr['n'] += x\nout = r['n'] + tuple(dot.place)[0]": None,
    "r = {'mode': 'go', 'n': 1}\nr['n'] += r['mode']\nout = 0": TypeError,
    "rows = [list(range(2)) for _ in range(3)]\n"
    "dot.choice(rows)[dot.choice([0, -1])] += 1\nout = rows[0][0] + dot.random()": None,
    "t = {1: x}\ndel t[2]\nout = 0": KeyError,
    "a = [x]\na.pop()\nout = a.pop()": IndexError,
}
CONSTANTS = {
    "out = (dot.id in ODD) + 2 * (x in {0, x}) + 4 * (dot.word not in ODD)": None,
    "m = Mood.CALM if x > 0 else Mood.ANGRY\n"
    "out = PACE[m] + m.value + (m is Mood.CALM) + (m == 1) + (m.name == 'CALM')": None,
    "out = dot.choice({0: 5, 1: 7}) + (dot.choice(SPEEDS) == 'slow')": None,
    "r = Rank.LOW if x > 0 else Rank.HIGH\nout = r * 2 + (r == 1) + (r < Rank.HIGH)": None,
}
ARRAYS = {
    "out = TURNS[dot.id % 2][1] * HALF + len(TURNS) + max(a * x for a, _ in TURNS)": None,
    "out = np.argmax([x, 0, x]) + np.argmin([o.x for o in dots]) + np.sqrt(dot.x)": None,
    "out = min(HALF / 2, x) ** 2 + (x > HALF)": None,
    "out = TWO**-1": ValueError,
}
RANDOM = {
    "out = random.random() + random.uniform(x, 3) + random.randint(-5, 5 + dot.id)": None,
    "out = random.choice(dots).x + random.randrange(7) + random.randrange(9, 0, -2)": None,
    "out = random.gauss(0, 2) + random.normalvariate(x, 1) + random.expovariate(2)": None,
    "a = [1, 2, 3, 4]\nrandom.shuffle(a)\nout = a[0] + random.choices(a, [1, 0.5, 0, 2])[0]": None,
    # Some turns are handed back after a draw, between the two numbers of `gauss`, or after a twist.
    "out = random.gauss() + sum(random.choices((1, 2), k=200))\n"
    "out += random.randrange(2**40 if dot.id % 3 else 2)": BAILS,
    "out = random.sample(range(5 * dot.id), dot.id % 9 + 1)[-1]": None,
    "out = random.choice(nobody).x": IndexError,
    "out = random.randrange(5, None, True)": TypeError,
}


def behaviour(body, folder):
    path = folder / "behaviour.py"
    path.write_text(START + textwrap.indent(body, "    ") + "\n")
    return runpy.run_path(str(path))["step"]


def one_for_all(cases, folder):
    """A single behaviour, so that it compiles once. The attribute `whole` picks its case."""
    branches = (
        f"if dot.whole == {number}:\n" + textwrap.indent(f"{case}\ndot.number = out", "    ")
        for number, case in enumerate(cases)
    )
    return behaviour("\n".join(branches), folder)


@pytest.mark.parametrize(
    "cases",
    [
        COMPREHENSIONS,
        LISTS,
        LOOPS,
        TYPES,
        CONSTANTS,
        ARRAYS,
        *(pytest.param(one, marks=pytest.mark.slow) for one in (CHANGES, RANDOM)),
    ],
    ids=["comprehensions", "lists", "loops", "types", "constants", "arrays", "changes", "random"],
)
def test_each_case_is_the_same_at_both_speeds(cases, tmp_path):
    step = one_for_all(cases, tmp_path)
    for number, (case, expected) in enumerate(cases.items()):
        plain, fast = (Sandbox(1, way, dot=step, dots=40, size=12) for way in (False, True))
        for world in plain, fast:
            world.assign(Dot, "whole", number)
        assert fast.engine.all_compiled, fast.engine
        result = outcome(plain, 1)
        assert outcome(fast, 1) == result, case
        assert result[1] is (None if expected == BAILS else expected), case
        assert expected or "repeated" not in str(fast.engine), case


@pytest.mark.parametrize(
    "body",
    [
        "pairs = enumerate(dots)\nfor _ in pairs: pass\nfor _ in pairs: dot.whole += 1",
        "xs = (o.x for o in dots)\ndot.number = sum(xs) + sum(xs)",
        "for n in (x for _ in range(3)):\n    x = x + n\ndot.number = x",
        "a = [1]\nb = a\nb[0] = 2\ndot.whole = a[0]",
        "a = dots\na.sort(key=dot.distance)\ndot.whole = len(dots) and dots[0].id",
        "dot.whole = (x > HALF) + (x > -HALF)",
        "dot.flag = (x > HALF) is True",
        "dot.number = round(HALF * x, 2)",
        "dot.number = TWO**x",
        "dot.whole = len(range(x > HALF))",
        "dot.whole = len(dots[: x > HALF])",
        "dot.number = random.sample(TURNS[0], 1)[0]",
        "dot.say(+dot.flag)",
        "dot.whole = len(TURNS * 2)",
        "dot.flag = bool(TURNS[0])",
        "dot.flag = [1] in ODD",
        "for n in {dot.id, 8, 16}:\n    dot.whole = n",
        "a = ROW\na.append(1)\na.pop()",
        "a = (1, 2)\na[0] = 3",
        "dot.flag = [1, x] == (1, x)",
        "def get():\n    return x\nkept = (get, 1)\nx = 2.0\ndot.number = kept[0]()",
        "def add(a):\n    return a + x\ndot.number = add(x := 2.0)",
        "def bump():\n    nonlocal x\n    x += 1\nbump()\ndot.number = x",
        "def down(n):\n    return n and down(n - 1)\ndot.whole = down(3)",
        "a = 1\nfor _ in range(3):\n    a = (a, a)",
        "dot.number = [(x := n) for n in (1.0, 2.0)][0] + x",
        "dot.number = SPEEDS.values()[0]",
        "dot.number = max(1, 2, default=3)",
        "dot.number = round(x * 100, -1)",
    ],
)
def test_what_native_code_would_get_wrong_stays_plain_python(body, tmp_path):
    both_ways(behaviour(body, tmp_path), compiles=False)


class Walker(Dot):
    spot: Place | None = None

    @staticmethod
    def half(number):
        return number / 2

    def step(self):
        self.number += self.half(self.x)
        self.spot = (self.x, 1) if self.id % 2 else None

    def forward(self, distance=1):
        super().forward(distance / 2)


class Turner(Walker):
    def step(self):
        super().step()
        self.turn(self.number)
        self.forward()


def test_super_and_static_methods_compile_and_follow_changes(monkeypatch):
    def other_step(self):
        self.number = -1

    world, error = both_ways(Turner)
    assert error is None and "repeated" not in str(world.engine)
    monkeypatch.setattr(Walker, "step", other_step)
    world.step()
    assert set(world.table(Dot).number) == {-1}


def test_super_cannot_make_a_sensed_agent_act():
    class Pusher(Dot):
        def push(self):
            super().turn(math.pi)

        def step(self):
            for other in self.nearby(Pusher):
                other.push()

    assert "only act and sense for itself" in str(Sandbox(1, dot=Pusher).engine)
