"""Check cells in a real kernel, which is asked as JupyterLab would ask it."""

import json
import os

import pytest
from jupyter_client.manager import start_new_kernel

from tests.helpers.notebooks import CHECK_SOURCE, MASTER, SPINNER, TICKS, WRONG_SPINNER, Notebook

BLANK = Notebook(solved=False)
STUB = BLANK.text(BLANK.json["cells"][BLANK.at("def snacker")])
TICKS_CHECK = MASTER.lab.exercises[2].visible


def answers_to(request, receive):
    while message := receive(timeout=300):
        if message["parent_header"].get("msg_id") == request["header"]["msg_id"]:
            yield message["content"]


class Lab:
    def __init__(self, path):
        self.path = path
        environment = os.environ | {"JPY_SESSION_NAME": str(path)}
        options = {"env": environment, "extra_arguments": ["--ext=antsim"], "cwd": path.parent}
        self.manager, self.client = start_new_kernel(startup_timeout=300, **options)

    def run(self, source, cell="other", deleted=(), stop_at=None):
        """All that the cell shows. `status` says whether Run All would go on."""
        content = {"code": source, "silent": False, "allow_stdin": True, "stop_on_error": False}
        about = {"cellId": cell, "deletedCells": list(deleted)}
        request = self.client.session.msg("execute_request", content, metadata=about)
        self.client.shell_channel.send(request)
        shown = []
        for content in answers_to(request, self.client.get_iopub_msg):
            if content.get("execution_state") == "idle":
                break
            shown += [content.get("text"), content.get("data", {}).get("text/plain")]
            if stop_at and shown[-1] == repr(stop_at):
                self.manager.interrupt_kernel()
            shown += content.get("traceback", [])
        self.status = next(answers_to(request, self.client.get_shell_msg))["status"]
        return "\n".join(filter(None, shown))

    def answer(self, source):
        self.run(source, cell="answer")
        return self.run(CHECK_SOURCE)


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("work") / "01-small.ipynb")
    yield lab
    lab.client.stop_channels()
    lab.manager.shutdown_kernel(now=True)


@pytest.fixture
def lab(kernel):
    kernel.path.write_bytes(bytes(BLANK))
    forget = "import antsim.classroom.studying as s\n"
    forget += "s.open_lab.VERDICTS.clear(); s.cell_log.LOG.runs.clear()"
    kernel.run(f"{forget}\n%reset -f")
    return kernel


def test_each_check_adds_up_the_lab_and_none_ends_run_all(lab):
    assert "so far: 1 of 3 points" in lab.answer(SPINNER)
    lab.run(TICKS)
    assert "so far: 2 of 3 points" in lab.run(TICKS_CHECK)
    shown = lab.answer(WRONG_SPINNER)
    assert "so far: 1 of 3 points" in shown
    assert "since you last ran its cell?" in shown
    assert lab.status == "ok"


def test_a_tick_from_yesterday_counts_until_its_check_runs_again(lab):
    tick = {"output_type": "display_data", "data": {"text/plain": ["`ticks_for` passed."]}}
    saved = BLANK.changed(lambda cells: cells[BLANK.at("Check `ticks")].update(outputs=[tick]))
    lab.path.write_bytes(bytes(saved))
    assert "2 of 3 points" in lab.answer(SPINNER)
    assert "1 of 3 points" in lab.run(TICKS_CHECK)


def test_an_error_ends_run_all_only_outside_a_lab(lab):
    assert "ZeroDivisionError" in lab.run("1 / 0")
    assert lab.status == "ok"
    lab.path.write_text(json.dumps(BLANK.with_metadata({}).json))
    lab.run("1 / 0")
    assert lab.status == "error"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (SPINNER.replace(":", ""), "Your cell failed when it last ran"),
        (SPINNER.replace("def", "df"), "Your cell failed when it last ran"),
        (f"1 / 0\n{SPINNER}", "ZeroDivisionError"),
        (f"{SPINNER}\nprnt(1)", "prnt(1)"),
        (SPINNER.replace("spinner", "twirler"), "no longer does"),
        ("", "no longer does"),
    ],
)
def test_old_code_does_not_pass_for_a_cell_that_is_broken_now(lab, source, words):
    assert "`spinner` passed" in lab.answer(SPINNER)
    for _ in range(2):
        shown = lab.answer(source or "# nothing")
        assert words in shown
        assert "0 of 3 points" in shown
    assert "`spinner` passed" in lab.answer(SPINNER)


def test_an_answer_whose_cell_is_deleted_does_not_pass(lab):
    lab.answer(SPINNER)
    assert "has been deleted" in lab.run(CHECK_SOURCE, deleted=["answer"])
    lab.run(SPINNER, cell="elsewhere")
    assert "`spinner` passed" in lab.run(CHECK_SOURCE)


def test_an_untouched_cell_is_not_answered_yet(lab):
    lab.run("from antsim import Food")
    lab.run(STUB, cell="answer")
    assert "is not answered yet" in lab.run(MASTER.lab.exercises[1].visible)
    lab.run(STUB + "\n    ant.turn(1)", cell="answer")
    assert "is not right yet" in lab.run(MASTER.lab.exercises[1].visible)


def test_a_name_from_further_up_is_no_fault_of_the_answer(lab):
    shown = lab.answer(f"{SPINNER}\n    ant.nearest(Food)")
    assert "cannot be checked yet" in shown
    assert "`Food` comes from a cell further up" in shown
    assert "further up" not in lab.answer(f"{SPINNER}\n    ant.nearest(Fod)")


@pytest.mark.parametrize(
    "body",
    [
        "ant.mark(1)",
        "ant.turn(helper())",
        "try: __import__('time').sleep(9)\n        except: pass",
    ],
)
def test_an_endless_loop_is_stopped_and_named(lab, body):
    lab.run("def helper():\n    return 1", cell="helper")
    shown = lab.answer(f"{SPINNER}\n    while not ant.carrying:\n        {body}")
    assert "in the loop at line 3 of `spinner`: `while not ant.carrying:`" in shown


def test_the_stop_button_names_the_loop_and_ends_run_all(lab):
    lab.run(f"{SPINNER}\n    while True: display('stuck'); time.sleep(99)", cell="answer")
    lab.run("import time", cell="imports")
    shown = lab.run(CHECK_SOURCE.replace("seconds=2", "seconds=200"), stop_at="stuck")
    assert "You stopped it, in the loop at line 3 of `spinner`: `while True:" in shown
    assert "trial" not in shown
    assert lab.status == "error"


def test_the_last_cell_marks_the_saved_file_even_if_it_is_renamed(lab):
    lab.run("TURN = 1")
    uses_turn = SPINNER.replace("1", "TURN")
    lab.answer(uses_turn)
    lab.path.write_bytes(bytes(BLANK.spinner(uses_turn).ticks(TICKS)))
    renamed = lab.path.rename(lab.path.with_stem("mine"))
    shown = lab.run("antsim.hand_in()")
    renamed.unlink()
    assert "earns 1 of 3 points" in shown
    assert "It passed above, but not on a fresh start" in shown
    assert "○ `snacker` is not answered yet" in shown
    assert "upload `mine.ipynb`" in shown


def test_an_answer_that_needs_another_notebook_does_not_pass(lab):
    lab.run("from antsim.mine import ant_from\nold_ant = ant_from('02')", cell="earlier")
    assert "passed" in lab.answer(SPINNER)
    lab.run("def helper():\n    return old_ant", cell="helper")
    shown = lab.answer(f"{SPINNER}\n    helper()")
    assert "`ant_from`, which comes from `antsim.mine`" in shown and "0 of 3 points" in shown
