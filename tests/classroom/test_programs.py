"""Which statements count for an answer. These run in this process, so that there can be many."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antsim.classroom.grading.programs import needed, programs_for, students_statements
from antsim.classroom.grading.statements import statements_of
from tests.helpers.course import defined_by
from tests.helpers.notebooks import MASTER

USES_K = "def ticks_for(way):\n    return K * way"
USES_LIST = "def ticks_for(way):\n    return M.k[-1] * way"
STUB = "def ticks_for(distance):\n    ...  # Your code goes here."
TWO = "def two():\n    return 2"


def works(cells):
    for program in programs_for("ticks_for", students_statements(MASTER.lab, cells)):
        answers = defined_by(program)
        answers.retry_early_cells()
        if "ticks_for" in answers.names and answers.names["ticks_for"](4) == 8:
            return True
    return False


@pytest.mark.parametrize(
    "cells",
    [
        ["K = 2", "print('K is ' + K)\nK = 5", USES_K],
        ["K = 2", "print(misspelt)\nK = 5", USES_K],
        [f"K = 2\nglobal K\n{USES_K}"],
        [f"K = 2\n{USES_K}\nreturn"],
        ["K = 2\ndef other():\n    break", USES_K],
        ["K = 2", USES_K, STUB],
        ["K = 0", "K = two()", TWO, USES_K],
        ["K = two() + 1", TWO, "K = 2", USES_K],
        ["class M:\n    k = [0]", "M.k.append(two())", TWO, USES_LIST],
        ["class M:\n    k = (0,)", "def setup():\n    M.k = [2]", "setup()", USES_LIST],
        ["import random\nA = random.random()\nB = random.random()\nK = 1 + (A != B)", USES_K],
        ["  K = 2", f"print(two())\n{USES_K}", TWO],
    ],
)
def test_what_works_in_jupyter_works(cells):
    assert works(cells)


@pytest.mark.parametrize("above", ["1 / 0", "prnt('hi')", "return", "raise SystemExit"])
def test_an_error_above_an_answer_keeps_it_from_being_defined(above):
    assert not works(["K = 2", f"{above}\n{USES_K}"])


def test_demos_of_an_answer_with_a_list_wait_for_the_second_try():
    cells = ["TURNS = [1]", "def walk(ant):\n    TURNS", "w = scenario(ant=walk)", "w.run(10**9)"]
    assert [len(one) for one in programs_for("walk", statements_of(cells))] == [2, 4]


def test_a_world_that_is_asked_for_by_name_is_kept():
    cells = ["class Mine(World, name='mine'): pass", "def answer():\n    scenario('mine')"]
    assert "class Mine" in programs_for("answer", statements_of(cells))[-1][0].source


LINES = st.builds(
    str.format,
    st.sampled_from(
        [
            *("{0} = [{2}]", "{0} = {1}", "{0} = {1} + [{2}]", "{0}.append({2})", "{0}[0] = {2}"),
            *("def f():\n    {0}.append({2})", "def g():\n    global {0}\n    {0} = [{2}]"),
            *("f()", "g()", "h = f", "h()", "box = [{0}]", "box[0].append({2})", "{0} += {1}"),
        ]
    ),
    st.sampled_from("abc"),
    st.sampled_from("abc"),
    st.integers(0, 99),
)


@given(st.lists(LINES, max_size=14))
def test_the_needed_statements_give_the_same_answer_as_all_of_them(lines):
    statements = statements_of(["a = [0]\nb = [1]\nc = [2]\nbox = [[]]\nf = g = h = int", *lines])
    everything, some = {}, {}
    for names, chosen in (everything, statements), (some, needed("a", statements, thorough=True)):
        for one in chosen:
            exec(one.source, names)
    assert some["a"] == everything["a"]


def test_demos_are_not_run():
    statements = statements_of([cell.source for cell in MASTER.solved if cell.kind == "code"])
    [program] = programs_for("spinner", statements)
    assert [one.source for one in program] == ["def spinner(ant):\n    ant.turn(1)"]
