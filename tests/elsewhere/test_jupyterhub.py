"""Two students on a real JupyterHub, each with a system account and a password."""

import json
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
import zmq
from playwright.sync_api import expect

from antsim.classroom.work_folder import original_labs
from antsim.compiler.backend.cache import ENTRIES
from tests.elsewhere.accounts import account, group
from tests.elsewhere.hub import running_hub, visit
from tests.helpers.driver import chromium, expect_only_stills
from tests.helpers.server import TIMEOUT_SECONDS

LAB = "01-first-steps.ipynb"
CREEPER = "def creeper(ant):\n    ant.forward(0.25)"


@pytest.fixture(scope="module")
def installation():
    path = os.environ.get("HUB_INSTALLATION")
    assert path, "These tests need root and an installed hub. Run them with `.ci/elsewhere`."
    return Path(path)


@pytest.fixture(scope="module")
def homes():
    """Other users cannot enter pytest's own temporary folders."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def accounts(installation, homes):
    with (
        group("antsim") as members,
        account("student1", homes, [members]) as first,
        account("student2", homes, [members]) as second,
    ):
        yield first, second


@pytest.fixture(scope="module")
def hub(installation, accounts, tmp_path_factory):
    with running_hub(installation, tmp_path_factory.mktemp("hub")) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def students(browser, hub, accounts):
    """Both are logged in, and have opened a lab from the list of files."""
    with visit(browser, hub, accounts[0]) as first, visit(browser, hub, accounts[1]) as second:
        for student in first, second:
            student.log_in(student.account.password)
        for student in first, second:
            student.open(LAB)
        yield first, second


def test_only_members_with_their_password_get_in(browser, hub, accounts, homes):
    with account("visitor1", homes) as outsider:
        for user, password in (accounts[0], "wrong"), (outsider, outsider.password):
            with visit(browser, hub, user) as visitor:
                visitor.log_in(password)
                expect(visitor.page.get_by_text("Invalid username or password")).to_be_visible()


def test_each_student_has_the_labs_and_plays_a_view_without_compiling(students):
    for student in students:
        expect(student.files.filter(has_text=".ipynb")).to_have_count(len(original_labs()))
        assert (student.labs / LAB).owner() == student.account.name
        notebook = student.notebook
        notebook.run(0)
        notebook.view(0).wait_for_movement()
        notebook.view(0).pause()
        expect(student.page.get_by_text("Jupyter news")).to_have_count(0)
        assert not list(student.account.home.glob(f".cache/antsim/{ENTRIES}/*"))


def test_neither_student_can_read_the_others_work(students, installation):
    for student, other in students, reversed(students):
        assert student.account.run("cat", student.labs / LAB).returncode == 0
        assert "Permission denied" in student.account.run("cat", other.labs / LAB).stderr
        assert student.account.run("test", "-w", installation / "share/antsim").returncode == 1

        assert other.account.run("touch", other.labs / "street.png").returncode == 0
        with student.page.context.new_page() as tab:
            for path in "lab", f"files/{LAB}", "voila/files/street.png":
                assert tab.goto(f"/user/{other.account.name}/{path}").status == 403


@contextmanager
def listener(connection, with_key):
    """Subscribe to all that a kernel prints."""
    with zmq.Context() as context, context.socket(zmq.SUB) as socket:
        socket.linger = 0
        socket.subscribe(b"")
        if with_key:
            socket.curve_publickey, socket.curve_secretkey = zmq.curve_keypair()
            socket.curve_serverkey = connection["curve_publickey"].encode()
        socket.connect(f"tcp://127.0.0.1:{connection['iopub_port']}")
        yield socket


def test_listening_to_a_kernel_needs_a_key_that_only_its_owner_can_read(students):
    owner, other = students
    [file] = owner.account.home.glob(".local/share/jupyter/runtime/kernel-*.json")
    assert "Permission denied" in other.account.run("cat", file).stderr

    connection = json.loads(file.read_text())
    with (
        listener(connection, with_key=False) as without,
        listener(connection, with_key=True) as with_key,
    ):
        owner.notebook.run(0)
        assert with_key.poll(TIMEOUT_SECONDS * 1000)
        assert not without.poll(0)


def test_saved_work_is_there_the_next_day_and_earns_its_points(students):
    student, other = students
    notebook = student.notebook
    notebook.run(0)
    notebook.view(0).wait_for_movement()
    notebook.run(notebook.find("def creeper"), CREEPER)
    notebook.save()

    student.stop_server()
    (student.labs / "02-food.ipynb").unlink()
    student.start_server()
    notebook.wait_for_kernel()  # JupyterLab reopens the lab by itself
    expect_only_stills(notebook)
    assert (student.labs / "02-food.ipynb").exists()

    expect(hand_in(notebook)).to_contain_text("earns 1 of 10 points")
    expect(hand_in(other.notebook)).to_contain_text("earns 0 of 10 points")


def hand_in(notebook):
    last = notebook.find("hand_in")
    notebook.run(last)
    return notebook.output(last)


def test_the_terminal_starts_among_the_labs_and_finds_antsim(students):
    _, student = students
    page = student.page
    page.locator("#filebrowser [data-command='launcher:create']").click()
    page.locator(".jp-LauncherCard:visible", has_text="Terminal").click()
    page.locator(".xterm").click()
    page.keyboard.type(f"antsim check {LAB} > draft 2>&1; mv draft said\n")
    student.notebook.view(0).wait_until((student.labs / "said").exists)
    assert "0 of 10 points" in (student.labs / "said").read_text()
