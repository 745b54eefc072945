"""Notes which lines one agent's turn runs, what it reads and senses there, and what it does."""

import dis
import functools
import inspect
import itertools
import reprlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from antsim.compiler.annotations import annotations_of
from antsim.engine.storage.proxies import Proxy
from antsim.support.authors import author, is_built_in, is_in_models

MOST_ANSWERS = 4  # on one line
SILENT = ("world", "home", "place")  # these only lead to something else
ANSWERING_ACTIONS = ("spawn", "clone", "harvest")
MOST_ACTIONS = 100


@dataclass
class TurnTrace:
    """For each function that ran: the numbers of its lines that ran, each with its answers."""

    tick: int
    lines: dict[CodeType, dict[int, list[str]]] = field(default_factory=dict)
    actions: list[str] = field(default_factory=list)  # such as "turn(15)" and "steps = 3"


class Tracer:
    """Follows the turns of the agent with one id."""

    def __init__(self, kind: type, id: int) -> None:
        self.id = id
        self.turn = TurnTrace(-1)
        self.verbs = verbs_of(kind)

    def trace(self, step: Callable[[Any], Any], agent: Any, tick: int) -> None:
        self.turn, usual = TurnTrace(tick), sys.gettrace()
        before = attributes_of(agent)
        sys.settrace(self.on_call)
        try:
            step(agent)
        finally:
            sys.settrace(usual)
        changed = [one for one in attributes_of(agent).items() if one not in before.items()]
        self.turn.actions += [f"{name} = {value}" for name, value in changed]

    def on_call(self, frame: FrameType, _event: str, _: Any) -> Any:
        code, caller = frame.f_code, frame.f_back
        if caller and caller.f_code is Proxy.__setattr__.__code__:  # as in `ant.heading = 90`
            caller = caller.f_back
        assert caller
        is_called_by_behaviour = caller.f_code in self.turn.lines
        is_direct = is_called_by_behaviour or not self.turn.lines or self.calls_back(caller, code)
        if self.is_behaviour(code, is_direct):
            self.turn.lines.setdefault(code, {})
            return self.on_line
        if is_called_by_behaviour and code in self.verbs and code.co_name not in SILENT:
            self.note_action(frame)
            frame.f_trace_lines = False
            return self.on_answer
        return None

    def note_action(self, frame: FrameType) -> None:
        code, values = frame.f_code, frame.f_locals
        verb = self.verbs[code]
        if not is_action(verb):
            return
        del self.turn.actions[MOST_ACTIONS:]  # of very many, the first and the last are kept
        names = code.co_varnames[1 : code.co_argcount]
        defaults = dict(zip(reversed(names), reversed(verb.__defaults__ or ()), strict=False))
        given = [
            values[one] for one in names if one not in defaults or values[one] is not defaults[one]
        ]
        text = ", ".join(map(brief, given))
        if verb.__name__ == "heading":
            self.turn.actions.append(f"heading = {text}")
        else:  # all requests share their code, which holds the name
            self.turn.actions.append(
                f"{values['name'] if hasattr(verb, 'rule') else code.co_name}({text})"
            )

    def calls_back(self, caller: FrameType, code: CodeType) -> bool:
        """Whether a general verb calls a function that it was handed, such as a task's stage."""
        is_general = not is_in_models(caller.f_code.co_filename)
        return caller.f_code in self.verbs and is_general and "." not in code.co_qualname

    def is_behaviour(self, code: CodeType, is_direct: bool) -> bool:
        """A user's own code, or a built-in behaviour with its helpers. A verb is neither."""
        if is_in_models(code.co_filename):
            return is_direct and code not in self.verbs
        is_generated = code.co_filename == "<string>" and bool(self.turn.lines)  # by a namedtuple
        return not is_generated and author(code.co_filename, {}) == "student"

    def on_line(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "line":
            answers = self.turn.lines[frame.f_code].setdefault(frame.f_lineno, [])
            for variable, name in reads_in(frame.f_code).get(frame.f_lineno, ()):
                agent = frame.f_locals.get(variable)
                if isinstance(agent, Proxy) and name in declared_by(agent) and hasattr(agent, name):
                    owner = "" if agent.id == self.id else f"{variable}."
                    note = f"{owner}{name}: {brief(getattr(agent, name))}"
                    if note not in answers and len(answers) < MOST_ANSWERS - 1:
                        answers.append(note)
        return self.on_line

    def on_answer(self, frame: FrameType, event: str, answer: Any) -> Any:
        verb, caller = frame.f_code.co_name, frame.f_back
        if event == "exception":
            frame.f_trace = None
        elif caller and (answer is not None or verb == "nearest"):
            answers = self.turn.lines[caller.f_code].setdefault(caller.f_lineno, [])
            if len(answers) < MOST_ANSWERS:
                answers.append(f"{verb}: {brief(answer)}")
        return None


def verbs_of(kind: type) -> dict[CodeType, Any]:
    """The public methods and properties that antsim gives to a kind, and its requests."""
    members = [
        function
        for base in kind.__mro__
        for name, member in vars(base).items()
        if name != "step" and not name.startswith("_")
        if is_built_in(base) or hasattr(member, "rule")
        for function in (getattr(member, "fget", member), getattr(member, "fset", None))
    ]
    return {member.__code__: member for member in members if inspect.isfunction(member)}


def is_action(verb: Any) -> bool:
    """A sense gives an answer, and most actions give none."""
    gives = annotations_of(verb).get("return", "")
    return gives in (None, "None") or verb.__name__ in ANSWERING_ACTIONS


@functools.lru_cache(maxsize=64)
def reads_in(code: CodeType) -> dict[int | None, list[tuple[str, str]]]:
    """For each line, where it reads an attribute of a variable, as in `ant.carrying`."""
    reads: dict[int | None, list[tuple[str, str]]] = {}
    # A lambda's or a generator's values are those of just one item, so they would mislead.
    steps = () if code.co_name.startswith("<") else dis.get_instructions(code)
    for load, read in itertools.pairwise(steps):
        is_variable = "LOAD_FAST" in load.opname or load.opname == "LOAD_DEREF"
        if is_variable and read.opname == "LOAD_ATTR" and read.positions:
            variable = load.argval[-1] if isinstance(load.argval, tuple) else load.argval
            reads.setdefault(read.positions.lineno, []).append((variable, read.argval))
    return reads


def declared_by(agent: Any) -> list[str]:
    """The attributes that an agent stores. Reading those runs none of a user's code."""
    store = agent._own_kind.store
    declared = store.layout.attributes + store.variant_of(agent).attributes
    names = [*(one.name for one in declared), "age", "x", "y"]
    return [name for name in names if name not in SILENT and not name.startswith("_")]


def attributes_of(agent: Any) -> dict[str, str]:
    names = [name for name in declared_by(agent) if name not in ("x", "y")]
    return {name: brief(getattr(agent, name)) for name in names if hasattr(agent, name)}


def brief(value: Any) -> str:
    """A value in a few characters."""
    if isinstance(value, Proxy):
        return f"{type(value).__name__} {value.id}"
    if isinstance(value, float):
        return f"{value:,.0f}" if 100 <= abs(value) < 1e9 else f"{value:.3g}"
    if isinstance(value, tuple) and len(value) <= 3:
        return f"({', '.join(map(brief, value))})"
    if isinstance(value, list) and value and isinstance(value[0], Proxy):
        return f"{len(value):,} \N{MULTIPLICATION SIGN} {type(value[0]).__name__}"
    return reprlib.repr(value)
