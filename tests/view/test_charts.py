"""The live plots, read back from their markup."""

import math
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antsim import Chart
from antsim.view.render.charts import MOST_POINTS, SIDE, charts_html
from antsim.view.render.colours import parse
from tests.helpers.views import measuring

NUMBERS = st.lists(st.floats(), min_size=1, max_size=5) | st.lists(
    st.integers(-(2**62), 2**62), min_size=1, max_size=5
)


def page(*worlds):
    return ElementTree.fromstring(charts_html(worlds))


def texts(page, part):
    return [
        "".join(each.itertext()) for each in page.iterfind(f".//*[@class='antsim-chart-{part}']/*")
    ]


def lines(page):
    """For each line, its unbroken pieces as lists of points."""
    paths = [group[0].get("d").replace("h0", "") for group in page.iter("g")]
    return [[points(piece) for piece in path.split("M")[1:]] for path in paths]


def points(piece):
    return [tuple(map(int, point.split(","))) for point in piece.split()]


def test_a_line_lies_where_its_axes_say():
    chart = page(measuring({"fat_sheep": [0, 10, 37]}))
    assert texts(chart, "key") == ["fat sheep 37"]
    assert (texts(chart, "x"), texts(chart, "y")) == (["0", "tick", "2"], ["40", "0"])
    assert lines(chart) == [[[(0, 1000), (500, 750), (1000, 75)]]]


def test_a_phase_plot_has_a_measure_across():
    columns = {"prey": [-1, 3], "hunters": [2, 1]}
    chart = page(measuring(columns, Chart("hunters", x="prey", title="Cycle")))
    assert texts(chart, "key") == ["Cycle", "hunters 1"]
    assert texts(chart, "x") == ["-1", "prey", "3"]
    assert lines(chart) == [[[(0, 0), (1000, 500)]]]


def test_a_second_world_is_dashed_on_the_same_axes_where_it_has_the_measure():
    chart = page(measuring({"a": [1, 2], "b": [0, 0]}), measuring({"a": [4, 4, 4]}))
    assert texts(chart, "key") == ["a left 2, right 4", "b left 0"]
    assert lines(chart)[:2] == [[[(0, 750), (500, 500)]], [[(0, 0), (500, 0), (1000, 0)]]]
    assert [group[0].get("class") for group in chart.iter("g")] == [
        None,
        "antsim-chart-second",
        None,
    ]


def test_values_that_are_not_finite_leave_gaps():
    chart = page(measuring({"a": [1, math.nan, 2, 2, -math.inf]}))
    assert lines(chart) == [[[(0, 500)], [(500, 0), (750, 0)]]]
    assert texts(chart, "key") == ["a -inf"]


@pytest.mark.filterwarnings("error")
@settings(max_examples=100)
@given(NUMBERS, st.booleans())
def test_any_numbers_stay_inside_the_frame(values, is_phase_plot):
    chart = page(measuring({"a": values}, Chart("a", x="a" if is_phase_plot else "tick")))
    drawn = [point for piece in lines(chart)[0] for point in piece]
    assert len(drawn) == sum(map(math.isfinite, values))
    assert all(0 <= x <= SIDE and 0 <= y <= SIDE for x, y in drawn)
    top, bottom = (float(text.replace(",", "")) for text in texts(chart, "y"))
    assert -math.inf < bottom < top < math.inf


def test_names_stay_text():
    name = "</span><img src=x> & \"$x$\" 'ä'"
    chart = page(measuring({name: [1]}, Chart(name, x=name, title=name)))
    assert texts(chart, "key") == [name, f"{name} 1"]
    assert name in texts(chart, "x")


def test_a_long_run_makes_no_larger_chart():
    world = measuring({"a": [math.sin(tick / 99) for tick in range(5001)]})
    ((line,),) = lines(page(world))
    assert MOST_POINTS / 2 <= len(line) <= MOST_POINTS + 1
    assert (line[0][0], line[-1][0]) == (0, SIDE)
    assert len(charts_html([world])) < 2500


def test_black_and_white_lines_show_on_either_page_and_differ():
    chart = Chart("a", "b", "c", colours=["black", "white"])
    html = charts_html([measuring({"a": [1], "b": [1], "c": [1]}, chart)])
    black, white, _ = (parse(colour)[0] for colour in re.findall('stroke="(.*?)"', html))
    assert 0.3 < black < white - 0.2 < 0.5


def test_a_world_without_measures_says_so():
    assert page(measuring({})).text == "This world measures nothing."
