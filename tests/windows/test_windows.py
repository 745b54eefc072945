"""What a student does on Windows. The first test is slow, since it fills the compiler's cache."""

import io
import shutil

import pandas as pd
from playwright.sync_api import expect

from antsim.classroom.notebooks.building import notebooks
from tests.helpers.course import COURSE, ROOT, master_at
from tests.helpers.driver import chromium, open_notebook
from tests.helpers.server import lab_server
from tests.windows import histories

FIRST_LAB = "01-first-steps"
SWEEP = """\
import antsim

def circle(ant):
    ant.turn(ant.random(0, 10))
    ant.forward()

table = antsim.sweep("street", vary={"ants": [20, 40]}, ant=circle, seeds=2, ticks=50, workers=2)
"""
ENDLESS = """\
import pathlib
def walk(ant):
    pathlib.Path("stuck").touch()
    while True: pass
antsim.scenario("street", ant=walk).run(1)"""


def test_the_doctor_finds_no_fault(wine, home):
    assert wine.run("antsim", "doctor", cwd=home).endswith("All is well.\n")


def test_the_two_speeds_agree(wine, home):
    files = ["tests/compiler/test_two_speeds.py", "tests/compiler/test_built_ins.py"]
    options = ["--override-ini=addopts=", "-p", "no:cacheprovider", f"--basetemp={home}"]
    assert " passed" in wine.run("python", "-m", "pytest", *options, *files, cwd=ROOT)


def test_worlds_have_the_same_histories_as_here(wine, home):
    shutil.copy(histories.__file__, home)
    wine.run("python", "histories.py", cwd=home)
    for name in histories.SCENARIOS:
        there, here = (home / f"{name}.csv").read_text(encoding="utf-8"), histories.run(name)
        if name == "boids":  # they use `math.exp`, whose last bit depends on the C library
            tables = [pd.read_csv(io.StringIO(text)) for text in (there, here)]
            pd.testing.assert_frame_equal(*tables, rtol=0, atol=1e-9)
        else:
            assert there.splitlines() == here.splitlines(), name


def test_a_sweep_in_worker_processes_gives_the_same_table_as_here(wine, home):
    (home / "sweep.py").write_text(SWEEP + "table.to_csv('table.csv')")
    wine.run("python", "sweep.py", cwd=home)
    names = {}
    exec(SWEEP.replace("workers=2", "workers=1"), names)
    assert (home / "table.csv").read_text() == names["table"].to_csv()


def test_antsim_run_replaces_its_files(wine, home):
    (home / "résumé.csv").write_text("an earlier run")
    files = ["--csv", "résumé.csv", "--png", "street.png"]
    wine.run("antsim", "run", "street", "--ticks", "5", "--seed", "1", *files, cwd=home)
    assert pd.read_csv(home / "résumé.csv")["tick"].max() == 5
    assert (home / "street.png").read_bytes().startswith(b"\x89PNG")


def test_antsim_check_marks_a_solved_lab(wine, home):
    [(name, solved)] = notebooks([master_at(COURSE / f"{FIRST_LAB}.py")], solved=True).items()
    (home / name).write_bytes(solved)
    assert "10 of 10 points" in wine.run("antsim", "check", name, cwd=home)


def test_a_lab_plays_in_the_browser_and_the_stop_button_works(wine, home):
    with (
        lab_server(home, antsim=[wine.launcher, "antsim"]) as server,
        chromium() as browser,
        open_notebook(browser, server, "00-welcome.ipynb") as notebook,
    ):
        notebook.run(0)
        view = notebook.view(0)
        view.wait_for_movement()
        view.pause()
        notebook.run(1, "import sys; print(sys.platform)")
        expect(notebook.output(1)).to_contain_text("win32")

        notebook.edit(1)
        notebook.editor(1).fill(ENDLESS)
        notebook.editor(1).press("Shift+Enter")
        view.wait_until((server.folder / "stuck").exists)
        notebook.press_stop()
        expect(notebook.output(1)).to_contain_text("KeyboardInterrupt")
