"""Where antsim's own files are."""

from pathlib import Path

PACKAGE_FOLDER = Path(__file__).resolve().parents[1]
# A wheel has the labs inside the package, and a checkout has them beside it.
LABS_FOLDER = PACKAGE_FOLDER / "labs"
if not LABS_FOLDER.is_dir():
    LABS_FOLDER = PACKAGE_FOLDER.parent / "labs"
