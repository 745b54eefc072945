"""A lab as the grader knows it: its cells as handed out, its exercises and its questions."""

import ast
import hashlib
import json
import keyword
import re
from dataclasses import dataclass, field, replace
from typing import Any, Self

from antsim.checks.verdicts import DEFAULT_SECONDS, DEFAULT_TRIALS
from antsim.classroom import Refusal

FORMAT = 1  # of masters and of the notebooks that are built from them
NO_ANSWER = "*Your answer goes here.*"  # in a text cell, in place of a solution
FIGURE_PREFIX = "antsim-figure-"  # tells a lab's own figures from the pictures that students paste


@dataclass(frozen=True)
class Output:
    kind: str  # "text", or a picture's media type such as "image/png"
    data: str  # the text, or the picture in base64


@dataclass(frozen=True)
class Cell:
    kind: str  # "code", "markdown" or "raw"
    source: str
    outputs: tuple[Output, ...] = field(default=(), compare=False, repr=False)
    # Whether its notebook lists it as handed out, perhaps by an earlier version of the lab.
    is_given: bool = field(default=False, compare=False, repr=False)
    # Only a master's cell has these: the name of each, and its PNG in base64.
    figures: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def of(cls, saved: dict[str, Any]) -> Self:
        """From a cell as a notebook's file holds it."""
        source = re.sub(r"\r\n?", "\n", "".join(saved.get("source") or ""))
        return cls(saved["cell_type"].strip().lower(), source)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(ascii((self.kind, self.source)).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Exercise:
    """It is named after the variable, function or class that answers it."""

    name: str
    visible: str  # the source of its check cell
    hidden: str = ""  # the same with its hidden blocks; only a master has it
    points: float = 1
    trials: int = DEFAULT_TRIALS
    seconds: float = DEFAULT_SECONDS
    parts: tuple[tuple[str, float], ...] = ()  # names and points, if it gives partial credit


@dataclass(frozen=True)
class RubricItem:
    text: str
    points: float


@dataclass(frozen=True)
class Question:
    """A tutor marks it. Only a master has its prompt and its rubric, whose items add up."""

    name: str
    points: float
    prompt: str = ""
    rubric: tuple[RubricItem, ...] = ()
    cell: int | None = None  # where the lab asks it; None if the whole notebook answers it


@dataclass(frozen=True)
class Lab:
    name: str  # like "03-streets", or "03b-lists" for the one after it
    cells: tuple[Cell, ...]
    exercises: tuple[Exercise, ...]
    hidden_seed: int = 0
    questions: tuple[Question, ...] = ()

    @property
    def check_points(self) -> float:
        return sum(exercise.points for exercise in self.exercises)

    @property
    def tutor_points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def points(self) -> float:
        return round(self.check_points + self.tutor_points, 6)

    def hidden_seeds(self, exercise: Exercise) -> range:
        """They lie beyond the visible ones, which count from 0."""
        first = 1000 * (1 + self.hidden_seed)
        return range(first, first + exercise.trials)


def as_saved(notebook: dict[str, Any]) -> bytes:
    """A notebook's file, laid out as Jupyter saves it."""
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")  # JSON spells half a character in the same way


def check_call(statement: ast.stmt) -> ast.Call | None:
    """The `antsim.check(...)` above a function."""
    for decorator in getattr(statement, "decorator_list", ()):
        if isinstance(decorator, ast.Call) and ast.unparse(decorator.func) == "antsim.check":
            return decorator
    return None


def exercise_in(source: str) -> Exercise | None:
    """The exercise that a check cell describes. Any other cell gives None."""
    if "@antsim.check(" not in source:
        return None
    statements = ast.parse(source).body
    calls = [call for statement in statements if (call := check_call(statement))]
    if not calls:
        return None
    if len(calls) > 1 or not check_call(statements[-1]):
        raise Refusal("A check needs a cell of its own.")
    try:
        [name] = map(ast.literal_eval, calls[0].args)
        options = {str(option.arg): ast.literal_eval(option.value) for option in calls[0].keywords}
        parts = tuple(options.pop("parts", {}).items())
        exercise = Exercise(name, source, parts=parts, **options)
    except (ValueError, TypeError, AttributeError):
        raise Refusal(
            'Write a check as `@antsim.check("name", points=1, trials=3, seconds=10)`, '
            "with plain values."
        ) from None
    if not (isinstance(name, str) and name.isidentifier() and not keyword.iskeyword(name)):
        raise Refusal(f"An exercise is named after its answer, so {name!r} is no name for one.")
    for option, value in [*options.items(), *parts]:
        kinds = (int,) if option == "trials" else (int, float)
        if type(value) not in kinds or not 0 < value <= 1000:
            raise Refusal(f"`{option}` of `{name}` must be a number above 0 and up to 1,000.")
    total = round(sum(points for _, points in parts), 6) or exercise.points
    if options.get("points", total) != total:
        raise Refusal(f"The parts of `{name}` add up to {total:g}, which is not its `points`.")
    return replace(exercise, points=total)


def find_lab(labs: list[Lab], wanted: str) -> Lab:
    """By its name, its number or the rest of its name: "03-streets", "03", "3" or "streets"."""

    def fits(lab: Lab) -> bool:
        number, _, title = lab.name.lower().partition("-")
        return wanted.lower().lstrip("0") in (number.lstrip("0"), title)

    found = [lab for lab in labs if lab.name == wanted] or list(filter(fits, labs))
    if len(found) != 1:
        choices = ", ".join(lab.name for lab in found or labs)
        raise Refusal(f"{wanted!r} names {'several labs' if found else 'no lab'}. Try: {choices}.")
    return found[0]
