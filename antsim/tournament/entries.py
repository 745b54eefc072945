"""An entry is a text: a colony's classes, functions and constants, and nothing else."""

import ast
import hashlib
from dataclasses import dataclass

from antsim.compiler.source import parse

NAME = "final_project"  # what lab 12's check judges


class RuleViolation(Exception):
    """A broken rule. The message is for the team."""


@dataclass(frozen=True)
class Entry:
    """Its last statement is the colony's class. Nothing is known of it until it is vetted."""

    source: str
    lines: tuple[int, ...]  # for each line, its number in the team's cell, or 0

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.source.encode(errors="replace")).hexdigest()[:24]

    def place(self, line: int) -> str:
        """A line as the team knows it."""
        text = "".join(self.source.split("\n")[line - 1 : line]).strip()[:200]
        number = sum(self.lines[line - 1 : line])
        return f"Line {number}, `{text}`" if number else f"`{text}`"


def written(tree: ast.Module) -> tuple[str, tuple[int, ...]]:
    """A tree as text, and for each line of that the line which its statement came from."""
    origins = [getattr(node, "lineno", 0) for node in statements_in(tree)]
    text = ast.unparse(ast.fix_missing_locations(tree)) + "\n"
    found = dict(zip((node.lineno for node in statements_in(parse(text))), origins, strict=True))
    return text, tuple(found.get(line + 1, 0) for line in range(text.count("\n")))


def statements_in(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
