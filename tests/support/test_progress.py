"""The progress bar in a terminal. tests/browser has it in a notebook."""

import io
import sys

from antsim.support import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_print_does_not_share_a_line_with_the_bar(monkeypatch):
    terminal = Terminal()
    monkeypatch.setattr(sys, "stdout", terminal)
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(progress, "BAR_DELAY_SECONDS", -1)
    for number in progress.progress(range(3), "Running"):
        print("line", number)
    lines = terminal.getvalue().split("\n")
    assert "Running" in lines[1]
    assert [line.rpartition("\r")[2] for line in lines] == ["line 0", "line 1", "line 2", ""]
    assert sys.stdout is terminal
