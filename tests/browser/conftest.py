"""One JupyterLab, Chromium and page for all the browser tests, and a new kernel for each."""

import os

import pytest

from tests.helpers.driver import chromium, find_chromium, open_notebook
from tests.helpers.server import lab_server


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        reason = "The browser tests need Chromium or Chrome on the PATH."
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with lab_server(tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.fixture(scope="package")
def scratch_notebook(browser, server):
    with open_notebook(browser, server) as notebook:
        yield notebook


@pytest.fixture
def notebook(scratch_notebook):
    """Loading JupyterLab's page takes longer than most tests do."""
    yield scratch_notebook
    scratch_notebook.start_afresh()


@pytest.fixture
def welcome_lab(browser, server):
    with open_notebook(browser, server, "00-welcome.ipynb") as notebook:
        yield notebook
