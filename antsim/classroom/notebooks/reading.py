"""Reads a handed-in notebook, and tells which lab it is."""

import contextlib
import json
import re
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from antsim.classroom import Refusal
from antsim.classroom.notebooks.labs import FORMAT, Cell, Lab, Question, exercise_in
from antsim.classroom.notebooks.outputs import outputs_of

MOST_CODE_CHARACTERS = 2_000_000
# The labs of antsim 0.1.0 carry no fingerprints, so theirs are kept here.
FIRST_FINGERPRINTS = Path(__file__).with_name("fingerprints-0.1.0.json")


def read_notebook(content: bytes) -> list[Cell]:
    """Only the cells' text counts, so lost ids and foreign metadata do no harm."""
    try:
        notebook = json.loads(content, strict=False)
        given = listed_as_given(notebook)
        cells = [saved_cell(cell, given) for cell in notebook["cells"]]
    except (ValueError, RecursionError) as error:
        problem = "It is empty" if not content.strip() else f"It is cut off or damaged ({error})"
        raise Refusal(f"This is not a whole notebook. {problem}.") from None
    except (KeyError, TypeError, AttributeError):
        raise Refusal(
            "This is not a notebook of Jupyter's format 4: its cells are amiss."
        ) from None
    for kind in {cell.kind for cell in cells} - {"code", "markdown", "raw"}:
        raise Refusal(f"It has a cell of the unknown type {kind[:20]!r}.")
    if sum(len(cell.source) for cell in cells if cell.kind == "code") > MOST_CODE_CHARACTERS:
        raise Refusal(f"It holds more than {MOST_CODE_CHARACTERS:,} characters of code.")
    return cells


def listed_as_given(notebook: Any) -> set[str]:
    with contextlib.suppress(KeyError, TypeError):
        return set(notebook["metadata"]["antsim"]["cells"])
    return set(" ".join(json.loads(FIRST_FINGERPRINTS.read_bytes()).values()).split())


def saved_cell(saved: Any, given: set[str]) -> Cell:
    cell = Cell.of(saved)
    return replace(cell, outputs=outputs_of(saved), is_given=cell.fingerprint in given)


def lab_in(path: Path, is_a_copy: bool = False) -> Lab:
    """A built notebook as a lab, with its visible checks. A copy loses its edited cells."""
    content = path.read_bytes()
    cells = read_notebook(content)
    about = json.loads(content, strict=False).get("metadata", {}).get("antsim", {})
    if about.get("format", FORMAT) != FORMAT:
        raise Refusal(f"{path.name} was built by a newer antsim. Please update.")
    found = [exercise_in(cell.source) for cell in cells if cell.kind == "code"]
    exercises = {exercise.name: exercise for exercise in found if exercise}
    if list(exercises) != about.get("exercises"):
        raise Refusal(f"{path.name} is no lab with all its checks.")
    if is_a_copy:
        cells = [cell for cell in cells if cell.is_given]
    return Lab(about["lab"], tuple(cells), tuple(exercises.values()), questions=questions_in(about))


def questions_in(about: dict[str, Any]) -> tuple[Question, ...]:
    """A built notebook's metadata has only their names and points."""
    return tuple(Question(name, points) for name, points in about.get("questions", ()))


def labs_in(folder: Path) -> list[Lab]:
    labs = []
    for path in sorted(folder.glob("*.ipynb")):
        with contextlib.suppress(Refusal, SyntaxError):  # not every notebook is a lab
            labs.append(lab_in(path))
    return labs


def code_of(cells: Sequence[Cell]) -> list[str]:
    return [cell.source for cell in cells if cell.kind == "code"]


def is_untouched(cells: Sequence[Cell], lab: Lab) -> bool:
    """It may have been run and saved, but each code cell is as it was handed out.

    It may be from before a correction, which has changed or added cells. In a lab with
    questions, the text counts too.
    """
    written = [cell for cell in cells if lab.questions and not cell.is_given]
    text = {*lines_of(written, "markdown"), *lines_of(written, "raw")}
    if text - set(lines_of(lab.cells, "markdown")):
        return False
    given = {tuple(lines_of([cell], "code")) for cell in lab.cells} | {()}
    own = [cell for cell in cells if not (cell.is_given or cell.source.startswith("# Check `"))]
    return {tuple(lines_of([cell], "code")) for cell in own} <= given


def is_unanswered(name: str, code: Sequence[str], lab: Lab) -> bool:
    """Whether the answer's cell is there, and as it was handed out."""
    defining = {source for source in code if name in defined_in(source)}
    return bool(defining) and defining <= set(code_of(lab.cells))


def lines_of(cells: Sequence[Cell], kind: str) -> list[str]:
    lines = (line for cell in cells if cell.kind == kind for line in cell.source.splitlines())
    return [line.rstrip() for line in lines if line.strip()]


def defined_in(
    code: str, indented: bool = True, variables: Container[str] | None = None
) -> frozenset[str]:
    """Its functions, classes and variables, by the look of its lines, since it may be broken.

    `indented` lets an indented `def` or `class` count. `variables` leaves out all other variables.
    """
    indent = r"\s*" if indented else ""
    assigned = re.findall(r"^(\w+)\s*[=:]", code, re.M)
    defined = re.findall(rf"^{indent}(?:def|class)\s+(\w+)", code, re.M)
    return frozenset(defined + [one for one in assigned if variables is None or one in variables])


def likeness(cells: Sequence[Cell], lab: Lab) -> tuple[float, float]:
    """The shares of the lab's exercise names, and of the lines of its text, that the cells hold."""
    code = "\n".join(code_of(cells))
    words = defined_in(code).union(re.findall(r'^@antsim\.check\("(\w+)', code, re.M))
    names = {exercise.name for exercise in lab.exercises}
    text = set(lines_of(lab.cells, "markdown"))
    return (
        len(names & words) / max(len(names), 1),
        len(text & set(lines_of(cells, "markdown"))) / max(len(text), 1),
    )


def which_lab(
    cells: Sequence[Cell], labs: Sequence[Lab], expected: Lab | None = None
) -> Lab | None:
    """Students carry answers from lab to lab, so one name proves nothing. The best fit wins."""
    if expected and likeness(cells, expected)[0] == 1:
        return expected
    best = max(labs, key=lambda lab: (sum(likeness(cells, lab)), lab == expected), default=None)
    if best is None:
        return None
    names, text = likeness(cells, best)
    return best if names > 0 or text > 0.3 else None
