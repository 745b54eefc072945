"""The many ways in which beginners write things give the same bits and errors at both speeds."""

import math
import runpy
import textwrap

import pytest

from antsim import Place
from antsim.tournament import objection
from tests.helpers.entries import class_from, colony_code
from tests.helpers.worlds import Dot, Sandbox, both_ways, outcome

START = """\
import math
from antsim import Place
from tests.helpers.worlds import Dot, Post

SPEEDS = {"slow": 1, "fast": 2.5}
ANGLES = range(-90, 91, 45)
ROW = [1, 2]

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
    [COMPREHENSIONS, LISTS, LOOPS, TYPES],
    ids=["comprehensions", "lists", "loops", "types"],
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
        "a = [o.x for o in dots]\nb = a\na += [x]\ndot.whole = len(b)",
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


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("self.turn(max(range(10**9)))", "budget cannot count"),
        ("self.turn(max(1, 2, key=self.smell))", "budget cannot count"),
        ("self.turn(self.x in range(10**12))", "budget cannot count"),
        ("self.turn(len(self.nearby(Ant) + self.nearby(Ant)))", "budget cannot count"),
        ("self.turn(len([0] * 10**9))", "repeating"),
        ("self.turn(round(5, -self.id * 10**9))", "digits"),
        ("self.turn(round(ndigits=-self.id * 10**9, number=5))", "digits"),
        ("self.turn((self if self.x else self.nearest(Ant)).mood)", "`mood`"),
    ],
)
def test_an_entry_cannot_hide_work_from_the_budget_or_read_a_foe(line, words):
    assert words in objection(class_from(colony_code(line, members="mood: int = 0")))
