"""The wheel, installed away from the checkout, for a user with spaces and accents in their home."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from antsim.compiler.backend.cache import ENTRIES, cache_folder
from antsim.engine.runtime.warm_up import load_engine
from tests.helpers.commands import needs_sandbox
from tests.helpers.driver import WATCH_PAINTING, View, open_notebook
from tests.helpers.server import demo_server, lab_server

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(
    not (os.environ.get("CI") or shutil.which("uv")), reason="uv builds the wheel"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    top = tmp_path_factory.mktemp("installation")
    subprocess.run(["uv", "build", "--wheel", "--out-dir", top], cwd=ROOT, check=True)
    options = ["--no-deps", "--compile-bytecode", "--python", sys.executable]
    install = ["uv", "pip", "install", *options, "--target", top / "site", *top.glob("*.whl")]
    subprocess.run(install, check=True)
    return top / "site"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("users") / "Zoë Müller"
    load_engine()  # a cold start is test_cache.py's business
    shutil.copytree(cache_folder() / ENTRIES, home / "cache" / ENTRIES, ignore=unfinished)
    return home


def unfinished(_folder, names):
    return [name for name in names if "." in name]


@pytest.fixture(scope="module")
def user(site, home):
    """PYTHONPATH comes before the checkout, so the wheel's copy is the one imported."""
    return {"HOME": str(home), "PYTHONPATH": str(site), "ANTSIM_CACHE": str(home / "cache")}


@pytest.fixture
def read_only_antsim(site, home, user):
    def run(*words):
        command = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", site, site, site / "bin/antsim"]
        return subprocess.run(
            [*command, *words], cwd=home, env=os.environ | user, capture_output=True, text=True
        )

    return run


def files_in(folder):
    paths = filter(Path.is_file, folder.rglob("*"))
    return {
        path.relative_to(folder)
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.relative_to(folder).parts)
    }


def encrypted(kernel):
    connection = next(word for word in kernel.cmdline() if word.endswith(".json"))
    return "curve_secretkey" in json.loads(Path(connection).read_bytes())


def test_every_file_is_in_the_wheel(site):
    labs = {"labs" / name for name in files_in(ROOT / "labs")}
    assert files_in(site / "antsim") == files_in(ROOT / "antsim") | labs


@needs_sandbox
def test_run(read_only_antsim, home):
    result = read_only_antsim("run", "first-ant", "--ticks", "5", "--png", "première fourmi.png")
    assert result.returncode == 0, result.stderr
    assert (home / "première fourmi.png").read_bytes().startswith(b"\x89PNG")


@needs_sandbox
@pytest.mark.slow
def test_build_and_check(read_only_antsim):
    assert read_only_antsim("build", ROOT / "course", "--solutions", "solved").returncode == 0
    result = read_only_antsim("check", "solved/01-first-steps.ipynb")
    assert "10 of 10 points" in result.stdout, result.stderr


def test_lab(browser, site, home, user):
    with (
        lab_server(home, **user) as server,
        open_notebook(browser, server, "00-welcome.ipynb") as notebook,
    ):
        notebook.run(0)
        notebook.view(0).wait_for_movement()
        notebook.run(0, "print(antsim.__file__)")
        expect(notebook.output(0)).to_contain_text(str(site))
        assert [encrypted(kernel) for kernel in server.kernels()] == [True]
        log = (home / "server.log").read_text().lower()
        # The `benchmark` extra installs nbgrader, which warns about its own configuration.
        assert "warning" not in log.replace("warning] no nbgrader_config.py file found", "")


def test_demo(browser, home, user):
    with (
        demo_server(home, "first-ant", "--no-browser", **user) as server,
        browser.new_page() as page,
    ):
        page.add_init_script(WATCH_PAINTING)
        page.goto(server.printed_url, timeout=0)
        view = View(page.locator(".antsim-view"))
        expect(view.picture).to_be_visible()
        view.wait_for_movement()
        assert [encrypted(kernel) for kernel in server.kernels()] == [True]
