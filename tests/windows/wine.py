"""Runs the programs that tests/windows/install has installed."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

TIMEOUT_SECONDS = 900
ENCODING = "cp1252"  # what Python writes to a pipe on an English Windows


@dataclass(frozen=True)
class Wine:
    launcher: Path

    def run(self, *words, cwd, exit_code=0):
        """Give all that the command printed."""
        result = subprocess.run(
            [self.launcher, *words], cwd=cwd, capture_output=True, timeout=TIMEOUT_SECONDS
        )
        output = result.stdout.decode(ENCODING, "replace").replace("\r\n", "\n")
        assert result.returncode == exit_code, output
        return output
