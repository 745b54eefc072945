"""Reads a lab's master: a Jupytext file with text, solutions and checks."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import jupytext

from antsim.classroom import Refusal
from antsim.classroom.notebooks.figures import with_figures
from antsim.classroom.notebooks.labs import NO_ANSWER, Cell, Exercise, Lab, Question, exercise_in
from antsim.classroom.notebooks.rubrics import questions_of, split_off_rubrics

BLANK = "...  # Your code goes here."
HELPERS = "# CHECK HELPERS"
# Loosely, so that a slip in a marker cannot hand out a solution.
MARKER = re.compile(r"\s*#*\s*(BEGIN|END)[\s_-]*(SOLUTION|HIDDEN)S?(?: TESTS| CHECKS)?\W*", re.I)
STRAY_MARKER = re.compile(
    r"(?i:^[\s#]*(BEGIN|END)[\s_-]*(SOL|HID)|#\s*STARTER:)|(^|#)\s*(SOLU|HIDDEN\b)(?!TION\s*$)"
)
ONE_LINER = re.compile(r"(\s*[\w.]+(?::[^=]+)? = ).*#\s*SOLUTION\s*", re.I)
STARTER = re.compile(r"(\s*)# STARTER: ?(.*)")
ALLOW = re.compile(r"\s*# ALLOW ([^:]+): *\S.*")  # for `build --mutate`
SEED = re.compile(r"^# HIDDEN SEED: (\d{1,12}) *$\n?", re.M | re.I)
# An exercise or a question becomes a column of grades.csv, beside these.
RESERVED = {
    "student",
    "status",
    "points",
    "max_points",
    "late",
    "submissions",
    "team",
    "file",
    "note",
}
# Masters from before these columns may have exercises with their names, but have no questions.
RESERVED_FROM_QUESTIONS = {"total", "penalty", "late_by", "provisional", "review", "waiting"}


@dataclass(frozen=True)
class Master:
    lab: Lab
    solved: tuple[Cell, ...]


def read_course(folder: Path) -> list[Master]:
    if not folder.is_dir():
        raise Refusal(f"There is no course folder at {folder}.")
    masters = [read_master(path) for path in sorted(folder.glob("[!._]*.py"))]
    if not masters:
        raise Refusal(f"{folder} holds no master. One is called like `03-streets.py`.")
    owners: dict[str, str] = {}
    for lab in (master.lab for master in masters):
        for exercise in lab.exercises:
            if owner := owners.get(exercise.name):
                raise Refusal(
                    f"{lab.name}: `{exercise.name}` is an exercise in {owner} already. "
                    "Each needs a name of its own, since answers and labs are found by name."
                )
            owners[exercise.name] = lab.name
    return masters


def read_cells(path: Path) -> list[Cell]:
    try:
        notebook = jupytext.reads(path.read_text("utf-8-sig"), "py:percent")
    except Exception as error:  # bad bytes, or a header that is not YAML
        raise Refusal(f"{path.name} cannot be read as a Jupytext file in UTF-8: {error}") from None
    return [Cell(cell.cell_type, cell.source) for cell in notebook.cells if cell.cell_type != "raw"]


def read_master(path: Path) -> Master:
    cells = read_cells(path)
    try:
        return master_of(path.stem, cells, path.parent)
    except Refusal as error:
        raise Refusal(f"{path.name}: {error}") from None
    except SyntaxError as error:
        raise Refusal(f"{path.name}: {error.msg}, at `{(error.text or '').strip()}`.") from None


def master_of(name: str, cells: list[Cell], folder: Path = Path()) -> Master:
    seeds = [int(seed) for cell in cells for seed in SEED.findall(cell.source)]
    cells = [replace(cell, source=SEED.sub("", cell.source).strip("\n")) for cell in cells]
    helpers = "\n".join(cell.source for cell in cells if cell.source.startswith(HELPERS))
    handed_out: list[Cell] = []
    solved: list[Cell] = []
    exercises = []
    questions: list[Question] = []
    for cell in cells:
        if cell.source.startswith(HELPERS):
            continue
        if cell.kind != "code":
            source, marked = split_off_rubrics(cell.source)
            cell, text = Cell(cell.kind, source), version(source, is_code=False)
            questions += questions_of(marked, text, len(list(filled(handed_out))))
        elif split_off_rubrics(cell.source)[1]:
            raise Refusal("`QUESTION` and `RUBRIC` lines belong in a text cell, not among code.")
        elif exercise := exercise_of(cell.source, helpers):
            exercises.append(exercise)
            cell = Cell("code", exercise.visible)
        for notebook, kept in (handed_out, ""), (solved, "SOLUTION"):
            source = version(cell.source, kept, cell.kind == "code")
            notebook.append(with_figures(Cell(cell.kind, source), folder))
    if len(seeds) > 1:
        raise Refusal("It has several `# HIDDEN SEED` lines. Keep one.")
    check_names(exercises, questions)
    for exercise in exercises:
        check_answer(exercise, handed_out, solved)
    lab = Lab(name, tuple(filled(handed_out)), tuple(exercises), sum(seeds), tuple(questions))
    return Master(lab, tuple(filled(solved)))


def check_names(exercises: list[Exercise], questions: list[Question]) -> None:
    asked = [one.name for one in questions]
    names = [one.name for one in exercises] + asked
    for name in names:
        if name in RESERVED or (name in asked and name in RESERVED_FROM_QUESTIONS):
            raise Refusal(f"`{name}` is a column of grades.csv, so it needs another name.")
        if names.count(name) > 1:
            raise Refusal(f"`{name}` is used twice. Each needs a name of its own.")


def filled(cells: list[Cell]) -> Iterator[Cell]:
    return (cell for cell in cells if cell.source)


def exercise_of(source: str, helpers: str) -> Exercise | None:
    whole = exercise_in(source)
    if whole is None:
        return None
    if not version(source):
        raise Refusal(f"The whole check of `{whole.name}` is hidden. Students need a visible part.")
    unit = "point" if whole.points == 1 else "points"
    title = f"# Check `{whole.name}` ({whole.points:g} {unit}). Run it with Shift+Enter."
    visible, hidden = (
        with_helpers(version(source, kept), version(helpers, kept)) for kept in ("", "HIDDEN")
    )
    for check in visible, hidden:
        check_parts(whole, check)
    return replace(whole, visible=f"{title}\nimport antsim\n\n\n{visible}", hidden=hidden)


def check_parts(exercise: Exercise, check: str) -> None:
    """A part that is never tried would be a gift, and students must be able to try each one."""
    calls = [node for node in ast.walk(ast.parse(check)) if isinstance(node, ast.Call)]
    opened = [call for call in calls if ast.unparse(call.func) == "trial.part"]
    used = {str(getattr(name, "value", ast.unparse(name))) for call in opened for name in call.args}
    for name in sorted(used ^ {str(name) for name, _ in exercise.parts}):
        raise Refusal(
            f'The check of `{exercise.name}` needs both `"{name}"` among its `parts` and a '
            f'`with trial.part("{name}"):` that is not hidden.'
        )


def with_helpers(check: str, helpers: str) -> str:
    """A check cell stands alone, so it gets a copy of each helper that it needs."""
    sources = {}
    for helper in ast.parse(helpers).body:
        if not (isinstance(helper, ast.FunctionDef) and helper.name.startswith("_")):
            raise Refusal("A cell of check helpers holds only functions whose names start with _.")
        sources[helper.name] = ast.get_source_segment(helpers, helper) or ""
    needed: set[str] = set()
    waiting = [check]
    while waiting:
        found = set(re.findall(r"\b_\w+", waiting.pop())) & sources.keys() - needed
        needed |= found
        waiting += [sources[name] for name in found]
    return "\n\n\n".join([*(sources[name] for name in sources if name in needed), check])


def check_answer(exercise: Exercise, handed_out: list[Cell], solved: list[Cell]) -> None:
    name = exercise.name
    defines = re.compile(rf"^(def {name}\b|class {name}\b|{name}\b *[=:,])", re.M)
    pairs = zip(handed_out, solved, strict=True)
    if not any(defines.search(full.source) and full != blank for blank, full in pairs):
        raise Refusal(
            f"No cell defines `{name}` with a marked solution, so it would be handed out."
        )


def version(source: str, kept: str = "", is_code: bool = True) -> str:
    """A cell without its markers, and without all blocks but those of the kind `kept`."""
    lines = []
    for block, part in blocks(source):
        if block == "SOLUTION" and kept != block:
            lines += starter(part) if is_code else [NO_ANSWER]
        elif block in ("", kept):
            part = [line for line in part if not (STARTER.fullmatch(line) or ALLOW.match(line))]
            lines += [one_liner(line, kept) for line in part] if is_code else part
    return "\n".join(lines).strip("\n").rstrip()


def blocks(source: str) -> Iterator[tuple[str, list[str]]]:
    """Runs of lines, each with its kind: "SOLUTION", "HIDDEN", or "" outside of any block."""
    block = ""
    lines: list[str] = []
    for line in source.split("\n"):
        if marker := MARKER.fullmatch(line):
            edge, kind = marker[1].upper(), marker[2].upper()
            if block != ("" if edge == "BEGIN" else kind):
                raise Refusal(f"`{line.strip()}` is out of place. Blocks cannot overlap or nest.")
            yield block, lines
            block, lines = kind if edge == "BEGIN" else "", []
        elif STRAY_MARKER.search(line) and not (block == "SOLUTION" and STARTER.fullmatch(line)):
            raise Refusal(f"`{line.strip()}` looks like a marker, but is misspelt or misplaced.")
        elif re.search(r"#\s*ALLOW\b", line) and not ALLOW.fullmatch(line):
            raise Refusal(f"`{line.strip()}` needs a reason after a colon, and a line of its own.")
        else:
            lines.append(line)
    if block:
        raise Refusal(f"`# BEGIN {block}` has no `# END {block}` in its cell.")
    yield block, lines


def starter(solution: list[str]) -> list[str]:
    """What students get in place of a solution."""
    given = [match[1] + match[2] for line in solution if (match := STARTER.fullmatch(line))]
    first = next((line for line in solution if line.strip()), "")
    return given or [first.removesuffix(first.lstrip()) + BLANK]


def is_whole(line: str) -> bool:
    try:
        return bool(ast.parse(line.strip()))
    except SyntaxError:
        return False


def one_liner(line: str, kept: str) -> str:
    marker = re.search(r"\s*#\s*SOLUTION\s*$", line, re.I)
    if not marker:
        return line
    if not (match := ONE_LINER.fullmatch(line)) or not is_whole(line):
        raise Refusal(f"`# SOLUTION` ends a whole line like `x = 5`, but this is `{line.strip()}`.")
    return line[: marker.start()] if kept == "SOLUTION" else f"{match[1]}...  # Your answer."
