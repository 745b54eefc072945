"""Real system accounts, which last as long as a test needs them. Only root can make them."""

import secrets
import subprocess
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass
class Account:
    name: str
    password: str
    home: Path

    def run(self, *command):
        as_user = {"user": self.name, "group": self.name, "extra_groups": []}
        return subprocess.run(command, **as_user, cwd=self.home, capture_output=True, text=True)

    def processes(self):
        everyone = psutil.process_iter(["username"])
        return [each for each in everyone if each.info["username"] == self.name]


@contextmanager
def group(name):
    subprocess.run(["groupadd", name], check=True)
    try:
        yield name
    finally:
        subprocess.run(["groupdel", name], check=True)


@contextmanager
def account(name, homes, groups=()):
    """If the name is taken, `useradd` fails, and that account is left alone."""
    user = Account(name, secrets.token_hex(16), homes / name)
    options = ["--create-home", "--home-dir", user.home, "--groups", ",".join(groups)]
    subprocess.run(["useradd", "--user-group", *options, name], check=True)
    try:
        user.home.chmod(0o755)  # open to all, as on many systems
        subprocess.run(["chpasswd"], input=f"{name}:{user.password}", text=True, check=True)
        yield user
    finally:
        for process in user.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        subprocess.run(["userdel", "--force", name], check=True)
