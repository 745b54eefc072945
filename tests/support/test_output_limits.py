"""Of any amount of text, only the start and the end are kept."""

import pytest

from antsim.support.output_limits import LAST_LINES, LimitedOutput


@pytest.mark.parametrize(
    ("limits", "start"), [((), ""), ((5,), "0\n1\n2"), ((100, 2), "0\n1\n"), ((3, 9), "0\n1")]
)
def test_the_start_is_within_both_limits_and_the_end_is_kept(limits, start):
    output = LimitedOutput(*limits)
    for number in range(1000):
        print(number, file=output)
    assert output.start == start
    assert output.further_lines == 1000 - start.count("\n")
    assert output.last_lines().split() == [str(n) for n in range(1000 - LAST_LINES, 1000)]
    output.clear()
    assert (output.start, output.further_lines, output.last_lines()) == ("", 0, "")
