"""Run JupyterHub with the configuration from the docs, and use its pages as a student does."""

import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import expect

from tests.helpers.driver import LAPTOP_HEIGHT, LAPTOP_WIDTH, Notebook
from tests.helpers.server import TIMEOUT_SECONDS, free_port, stop

CONFIGURATION = Path(__file__).parents[2] / "docs/instructors/jupyterhub_config.py"
START_TIMEOUT_SECONDS = 400  # the first start compiles the engine


@contextmanager
def running_hub(installation, folder):
    """Yield the hub's address. Only its three ports differ from the documented hub."""
    address, internal, proxy = (f"http://127.0.0.1:{free_port()}" for _ in range(3))
    command = [
        installation / "bin/jupyterhub",
        f"--config={CONFIGURATION}",
        f"--JupyterHub.bind_url={address}",
        f"--JupyterHub.hub_bind_url={internal}",
        f"--ConfigurableHTTPProxy.api_url={proxy}",
    ]
    log = folder / "hub.log"
    with log.open("w") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        # A system service inherits next to no variables.
        process = psutil.Popen(command, cwd=folder, env={"LANG": "C.UTF-8"}, **streams)
    try:
        wait_until_running(process, log)
        yield address
    finally:
        stop(process)


def wait_until_running(process, log):
    deadline = time.monotonic() + START_TIMEOUT_SECONDS
    while "JupyterHub is now running" not in log.read_text():
        assert process.poll() is None and time.monotonic() < deadline, log.read_text()
        time.sleep(0.1)


class Visitor:
    """The browser tab of one account."""

    def __init__(self, page, account):
        self.page = page
        self.account = account
        self.labs = account.home / "my-labs"
        self.files = page.locator(".jp-DirListing-item")
        self.notebook = None

    def log_in(self, password):
        self.page.goto("/")
        self.page.get_by_label("Username").fill(self.account.name)
        self.page.get_by_label("Password").fill(password)
        self.page.get_by_role("button", name="Sign in").click()

    def open(self, name):
        self.files.filter(has_text=name).dblclick()
        self.notebook = Notebook(self.page, self.labs, name)
        self.notebook.wait_for_kernel()

    def stop_server(self):
        self.page.goto("/hub/home")
        self.page.get_by_role("button", name="Stop My Server").click()
        expect(self.page.locator("#start")).to_have_text("Start My Server")

    def start_server(self):
        self.page.locator("#start").click()


@contextmanager
def visit(browser, address, account):
    viewport = {"width": LAPTOP_WIDTH, "height": LAPTOP_HEIGHT}
    with browser.new_context(base_url=address, viewport=viewport) as context:
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        yield Visitor(context.new_page(), account)
