"""A student's own copies of the labs."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has them inside the package, and a checkout has them beside it.
LABS = PACKAGE / "labs" if (PACKAGE / "labs").is_dir() else PACKAGE.parent / "labs"
IGNORE_EVERYTHING = "# Made by `antsim lab`. Delete this file to keep your work in git.\n*\n"


def original_labs() -> list[Path]:
    """The notebooks that come with antsim, in the order of the course."""
    return sorted(LABS.glob("*.ipynb"))


def prepare(folder: Path) -> Path:
    """Copy the labs that the folder lacks, keep them out of git, and return the first lab."""
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        (folder / ".gitignore").write_text(IGNORE_EVERYTHING, encoding="utf-8")
    labs = original_labs()
    copied = [lab.name for lab in labs if _copy_if_missing(lab, folder / lab.name)]
    _ignore(copied, folder / ".gitignore")
    return folder / labs[0].name


def _copy_if_missing(original: Path, copy: Path) -> bool:
    content = original.read_bytes()
    try:
        file = copy.open("xb")  # "x" refuses to replace a file
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:  # such as a full disk; half a lab would never be replaced
        copy.unlink()
        raise
    return True


def _ignore(names: list[str], gitignore: Path) -> None:
    """Hide just these files, since the rest of the folder may be somebody's project."""
    gitignore_text = gitignore.read_text("utf-8", errors="replace") if gitignore.exists() else ""
    rules = gitignore_text.splitlines()
    if not names or "*" in rules:
        return
    wanted = [f"/{name}" for name in names] + ["/.ipynb_checkpoints/"]
    if missing := [rule for rule in wanted if rule not in rules]:
        with gitignore.open("a", encoding="utf-8") as file:
            file.write("\n".join(["", "# Added by `antsim lab`.", *missing, ""]))
