"""`antsim lab`: the work folder, the server that it starts, and the labs in the wheel."""

import json
import shutil
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import nbformat
import pytest
from typer.testing import CliRunner

from antsim.classroom import work_folder
from antsim.classroom.work_folder import original_labs
from antsim.cli import app
from tests.helpers.server import lab_server

ROOT = Path(__file__).parents[2]
FIRST_LAB = "00-welcome.ipynb"
CARELESS_CONFIG = """
c.ServerApp.ip = "127.0.0.2"
c.ServerApp.token = ""
c.IdentityProvider.token = ""
c.PasswordIdentityProvider.token = ""
"""


@pytest.fixture
def repository(tmp_path):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    return tmp_path


def prepare(folder):
    work_folder.prepare(folder)
    return folder / FIRST_LAB


def seen_by_git(repository):
    command = ["git", "ls-files", "--others", "--exclude-standard"]
    return set(subprocess.check_output(command, cwd=repository, text=True).split())


def test_a_new_folder_gets_every_lab(tmp_path):
    folder = tmp_path / "term one" / "ants"
    assert CliRunner().invoke(app, ["fetch", str(folder)]).exit_code == 0
    for lab in original_labs():
        assert (folder / lab.name).read_bytes() == lab.read_bytes()


def test_a_students_work_is_kept_and_a_deleted_lab_comes_back(tmp_path):
    lab = prepare(tmp_path)
    lab.write_text("my work")
    assert prepare(tmp_path).read_text() == "my work"
    lab.unlink()
    assert prepare(tmp_path).read_bytes() == original_labs()[0].read_bytes()


def test_git_sees_nothing_of_a_new_work_folder(repository):
    prepare(repository / "work")
    (repository / "work" / "notes.txt").touch()
    assert seen_by_git(repository) == set()


@pytest.mark.parametrize("folder", [".", "essays"])
def test_git_still_sees_what_was_there_before(repository, folder):
    (repository / "essays").mkdir()
    (repository / "essays" / "ants.txt").touch()
    prepare(repository / folder)
    assert seen_by_git(repository) == {"essays/ants.txt", Path(folder, ".gitignore").as_posix()}


def test_existing_ignore_rules_are_kept_and_none_is_repeated(repository):
    gitignore = repository / ".gitignore"
    gitignore.write_text("*.log")
    (repository / "run.log").touch()
    prepare(repository).unlink()
    rules = gitignore.read_text()
    prepare(repository)
    assert gitignore.read_text() == rules
    assert seen_by_git(repository) == {".gitignore"}


@pytest.mark.parametrize(("folder", "reason"), [("file", "is a file"), ("file/labs", "cannot go")])
def test_an_impossible_folder_is_refused(tmp_path, monkeypatch, folder, reason):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    result = CliRunner().invoke(app, ["lab", folder])
    assert result.exit_code == 2
    assert reason in result.output


@pytest.mark.parametrize("lab", original_labs(), ids=lambda lab: lab.stem)
def test_labs_store_no_output(lab):
    notebook = nbformat.read(lab, as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """`antsim lab` for a user with a careless configuration and a kernel from somewhere else."""
    home = tmp_path_factory.mktemp("home")
    (home / "config").mkdir()
    for name in ("jupyter_server_config.py", "jupyter_lab_config.py"):
        (home / "config" / name).write_text(CARELESS_CONFIG)
    kernel = home / "extra" / "kernels" / "python3"
    kernel.mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec))
    with lab_server(home, JUPYTER_PATH=str(home / "extra")) as server:
        yield server


def fetch(url):
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=60)


def test_the_server_listens_on_loopback_only(server):
    assert server.listens_on() == {"127.0.0.1"}


def test_the_server_wants_its_token(server):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        fetch(f"{server.address}/api/contents")
    with fetch(server.url("api/contents")) as response:
        assert FIRST_LAB in [file["name"] for file in json.load(response)["content"]]


def test_a_students_pictures_need_the_token_too(server):
    (server.folder / "street.png").touch()
    with pytest.raises(urllib.error.HTTPError, match="403"):
        fetch(f"{server.address}/voila/files/street.png")


def test_the_server_opens_on_the_first_lab(server):
    assert f"/lab/tree/{FIRST_LAB}?" in server.printed_url
    with fetch(server.url("")) as response:
        assert f"/lab/tree/{FIRST_LAB}" in response.url


def test_the_kernel_is_the_python_that_has_antsim(server):
    with fetch(server.url("api/kernelspecs")) as response:
        kernels = json.load(response)["kernelspecs"]
    assert [kernel["spec"]["argv"][0] for kernel in kernels.values()] == [sys.executable]


def test_lines_are_numbered_by_default_and_a_users_setting_stays(server):
    own = server.folder.parent / "config/lab/user-settings/@jupyterlab/notebook-extension"
    own.mkdir(parents=True)
    (own / "tracker.jupyterlab-settings").write_text('{"codeCellConfig": {"lineNumbers": false}}')
    with fetch(server.url("lab/api/settings/@jupyterlab/notebook-extension:tracker")) as response:
        plugin = json.load(response)
    assert plugin["schema"]["properties"]["codeCellConfig"]["default"]["lineNumbers"] is True
    assert plugin["settings"] == {"codeCellConfig": {"lineNumbers": False}}


def test_a_port_that_is_taken_is_reported(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with (
            pytest.raises(RuntimeError, match=f"port {port} is not available"),
            lab_server(tmp_path, port=port),
        ):
            pass
