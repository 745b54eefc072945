"""Reads the class of an agent: its attributes, its requests, and the mistakes that it may hold."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Union, get_args, get_origin
from weakref import WeakKeyDictionary

from antsim.compiler.annotations import annotations_of, signature_of
from antsim.compiler.dynamic import OBJECT, Dynamic, Feedback, Tag, encoded
from antsim.compiler.primitives import Place
from antsim.compiler.records import stored_fields
from antsim.engine.agent import Agent
from antsim.engine.declarations.assignments import assigned_at_birth, assigned_by
from antsim.engine.errors import closest
from antsim.engine.lowlevel.records import Body
from antsim.support.type_hints import evaluate

EMPTY: dict[Any, Any] = {bool: False, int: 0, float: 0.0, str: ""}
TRAITS = ("speed", "sight", "radius")
MOST_REQUESTS = 29  # each has a bit in `Body._asked`
MISSPELT_INIT = re.compile(r"_+i?n+i?t_+", re.IGNORECASE)

# All worlds share what is known of a class's types, since they may share its compiled code.
_feedback: WeakKeyDictionary[type, dict[str, Feedback]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Attribute:
    """`holds` is bool, int, float, str, Place, a kind (for a link), or object (for anything).

    It is `Dynamic` for an attribute that has no annotation, and takes the type of each value.
    """

    name: str
    holds: type
    default: Any
    ruled: bool
    feedback: Feedback = field(default_factory=Feedback, compare=False, repr=False)


class Constructor:
    """A kind's `__init__`, if it has one, and the keywords that go to it."""

    def __init__(self, kind: Any, attributes: list[Attribute]) -> None:
        self.function = None if kind.__init__ is object.__init__ else kind.__init__
        self.attributes = {"x", "y", "heading", *TRAITS, *(one.name for one in attributes)}
        self.parameters: set[str] = set()
        self.takes_any = False
        for base in (base for base in kind.__mro__[:-1] if "__init__" in vars(base)):
            declared = list(signature_of(base.__init__).parameters.values())[1:]
            self.parameters |= {one.name for one in declared}
            if not any(one.kind == one.VAR_KEYWORD for one in declared):
                break
            self.takes_any = True  # it may hand them on to the next class

    def parameters_among(self, names: Iterable[str]) -> list[str]:
        return [
            name
            for name in names
            if name in self.parameters or (self.takes_any and name not in self.attributes)
        ]


@dataclass(frozen=True)
class Request:
    rule: Callable[..., Any]
    bit: int
    target: Any  # a kind, or None
    slot: str  # the attribute that holds its targets: see verbs/requests.py
    once: bool


def declare(name: str, hint: Any, cls: type, kinds: Sequence[type]) -> Attribute:
    hint = evaluate(hint, cls.__module__, kinds)
    ruled = get_origin(hint) is Annotated and "ruled" in get_args(hint)
    if get_origin(hint) is Annotated:
        hint = evaluate(get_args(hint)[0], cls.__module__, kinds)
    options = set(get_args(hint)) - {NoneType} if get_origin(hint) in (Union, UnionType) else {hint}
    single = evaluate(options.pop(), cls.__module__, kinds) if len(options) == 1 else object
    if hint in EMPTY:
        holds = hint
    else:
        holds = single if single is Place or (ruled and single in kinds) else object
    return Attribute(name, holds, getattr(cls, name, EMPTY.get(holds)), ruled)


def attributes_of(cls: type, kinds: Sequence[type], beyond: type = Agent) -> list[Attribute]:
    """The attributes that a class adds to those of `beyond`."""
    hints: dict[str, Any] = {}
    annotated = set()
    for base in added_classes(cls, beyond):
        for name, value in vars(base).items():
            is_memory = value is None or type(value) in (list, dict, set)
            if is_memory and not name.startswith("__") and not name.isupper():
                hints.setdefault(name, object)
        for name, hint in annotations_of(base).items():
            annotated.add(name)
            evaluated = evaluate(hint, base.__module__, kinds)
            if ClassVar in (evaluated, get_origin(evaluated)):
                hints.pop(name, None)
            elif name not in TRAITS:
                hints[name] = evaluated
    changed = [name for name in assigned(cls, kinds, beyond) if name not in annotated]
    hints |= dict.fromkeys(changed, object)
    at_birth = assigned_at_birth(added_classes(cls, beyond))
    methods = [name for name in at_birth if inspect.isfunction(getattr(beyond, name, None))]
    for name in *hints, *methods:
        if name in (*stored_fields(Body), "_deposits") or hasattr(beyond, name):
            raise TypeError(
                f"Every `{beyond.__name__}` has `{name}` already, "
                f"so `{cls.__name__}` needs another name for its attribute."
            )
    declared = [declare(name, hint, cls, kinds) for name, hint in hints.items()]
    # The other Python objects start afresh in a clone, which would lose the work of `__init__`.
    dynamic = {name for name in changed if encoded(getattr(cls, name, None))[0] != OBJECT}
    dynamic |= set(at_birth)
    return [
        with_feedback(one, cls, one.name in dynamic) if one.holds is object else one
        for one in declared
    ]


def with_feedback(attribute: Attribute, cls: type, is_dynamic: bool) -> Attribute:
    feedback = _feedback.setdefault(cls, {}).setdefault(attribute.name, Feedback())
    if not is_dynamic:
        return replace(attribute, feedback=feedback)
    default = getattr(cls, attribute.name, Tag.UNSET)
    return Attribute(attribute.name, Dynamic, default, attribute.ruled, feedback)


def assigned(cls: type, kinds: Sequence[type], beyond: type) -> list[str]:
    """What `__init__` assigns, and those values in the class that a method assigns.

    Assigning to an attribute that is taken is an error when that line runs.
    """
    classes = added_classes(cls, beyond)
    in_class = [name for name in names_in(classes) if not name.endswith("__")]
    at_birth = assigned_at_birth(classes)
    inherited = [] if beyond is Agent else attributes_of(beyond, kinds)
    taken = {*stored_fields(Body), *(attribute.name for attribute in inherited)}
    free = [
        name
        for name in dict.fromkeys(in_class + at_birth)
        if not (hasattr(beyond, name) or name in taken)
        and not hasattr(inspect.getattr_static(cls, name, None), "__get__")
    ]
    changed = {*at_birth, *assigned_by(classes, set(free), to_self=True)}
    if beyond is Agent:  # the rules of other kinds may change it too
        others = (base for kind in kinds for base in added_classes(kind, Agent))
        changed |= assigned_by(others, set(free), to_self=False)
    return [name for name in free if name in changed]


def added_classes(cls: type, beyond: type) -> list[type]:
    return [base for base in reversed(cls.__mro__) if base not in beyond.__mro__]


def names_in(classes: Iterable[type]) -> list[str]:
    """All but `__doc__`, since reading that of a kind reads its source."""
    return [name for cls in classes for name in vars(cls) if name != "__doc__"]


def requests_of(kind: type, kinds: Sequence[type]) -> dict[str, Request]:
    members = {name: getattr(kind, name) for name in names_in(reversed(kind.__mro__))}
    asks = [member for member in members.values() if is_request(member)]
    if len(asks) > MOST_REQUESTS:
        raise TypeError(
            f"`{kind.__name__}` has {len(asks)} requests; the limit is {MOST_REQUESTS}."
        )
    return {
        ask.__name__: Request(
            ask.rule, 2 << index, target_of(ask.rule, kinds), f"_target_{index}", ask.once
        )
        for index, ask in enumerate(asks)
    }


def is_request(member: Any) -> bool:
    return inspect.isfunction(member) and "rule" in vars(member)


def target_of(rule: Any, kinds: Sequence[type]) -> Any:
    for parameter in list(signature_of(rule).parameters.values())[1:]:
        target = evaluate(parameter.annotation, rule.__module__, kinds)
        if target not in kinds:
            raise TypeError(
                f"The request `{rule.__name__}` must say which of the world's kinds its target is, "
                f"as in `{parameter.name}: {kinds[0].__name__}`."
            )
        return target
    return None


def check_class(cls: type, beyond: type, hooks: Sequence[str]) -> None:
    names = names_in(added_classes(cls, beyond))
    methods = [name for name in names if inspect.isfunction(getattr(cls, name, None))]
    for name in filter(MISSPELT_INIT.fullmatch, methods):
        if "__init__" not in methods:
            raise TypeError(
                f"`{cls.__name__}` has `{name}`, which would never run: did you mean `__init__`, "
                "with two underscores on each side?"
            )
    if "__init__" in methods:
        check_init(cls, is_kind=beyond is Agent)
    for hook in hooks:
        if not hasattr(cls, hook) and (match := closest(hook, methods, likeness=0.75)):
            raise TypeError(
                f"`{cls.__name__}` has `{match}` but no `{hook}`: did you mean `{hook}`?"
            )


def check_init(cls: Any, is_kind: bool) -> None:
    signature = signature_of(cls.__init__)
    try:
        (signature.bind_partial if is_kind else signature.bind)(None)
    except TypeError:
        rest = "as its first parameter" if is_kind else "and nothing else, since the world calls it"
        raise TypeError(
            f"`{cls.__name__}.__init__` must take `self` {rest}: write `def __init__(self):`."
        ) from None


def class_and_step(
    behaviour: Any, kind: type, kind_attributes: list[Attribute]
) -> tuple[type, Any]:
    """The class whose attributes a behaviour's agents have, and the function that is their turn."""
    if behaviour is kind and not hasattr(kind, "step"):
        return kind, None
    if not isinstance(behaviour, type):
        return kind, checked_step(behaviour, kind)
    if not issubclass(behaviour, kind):
        name = behaviour.__name__
        raise TypeError(
            f"`{name}` must build on `{kind.__name__}`: write `class {name}({kind.__name__}):`."
        )
    check_class(behaviour, kind, ["step"])
    taken = (
        {attribute.name for attribute in kind_attributes}
        | set(stored_fields(Body))
        | {"heading", "alive"}
    )
    for base in added_classes(behaviour, kind):
        for name in taken & {*vars(base), *annotations_of(base)}:
            raise TypeError(
                f"`{behaviour.__name__}` cannot set `{name}`: every `{kind.__name__}` has it "
                "already, and gets it from the world. Change it there, with a parameter or "
                f'`world.assign({kind.__name__}, "{name}", ...)`. For an attribute of your own, '
                "choose another name."
            )
        for name, member in vars(base).items():
            if name == "update" or is_request(member):
                raise TypeError(
                    f"`{behaviour.__name__}.{name}` would be a rule, and only the world's own "
                    f"`{kind.__name__}` has rules. Make it a plain method with another name, "
                    "and call it from `step`."
                )
    if not hasattr(behaviour, "step"):
        raise TypeError(
            f"`{behaviour.__name__}` has no `step`. Add `def step(self):`, indented inside it."
        )
    return behaviour, checked_step(getattr(behaviour, "step", None), kind)


def checked_step(step: Any, kind: type) -> Any:
    if not callable(step):
        raise TypeError(
            f"The behaviour of `{kind.__name__}` must be a function or a class, "
            f"but it is {step!r}. Hand over the function itself, without brackets or "
            "quotes: `forager`, not `forager()`."
        )
    name = getattr(step, "__name__", "the behaviour")
    try:
        signature_of(step).bind(None)
    except TypeError:
        parameter = "self" if name == "step" else kind.__name__.lower()
        raise TypeError(
            f"`{name}` must take one argument, the agent: write `def {name}({parameter}):`."
        ) from None
    if inspect.isgeneratorfunction(step) or inspect.iscoroutinefunction(step):
        raise TypeError(
            f"`{name}` would never run, since it uses `yield` or `async`. Leave those out."
        )
    return step
