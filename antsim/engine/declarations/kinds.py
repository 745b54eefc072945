"""Reads the class of an agent: its attributes, its requests, and the mistakes that it may hold."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Union, get_args, get_origin

from antsim.compiler.annotations import annotations_of, signature_of
from antsim.compiler.primitives import Place
from antsim.compiler.records import stored_fields
from antsim.engine.agent import Agent
from antsim.engine.errors import closest
from antsim.engine.lowlevel.records import Body
from antsim.support.type_hints import evaluate

EMPTY: dict[Any, Any] = {bool: False, int: 0, float: 0.0, str: ""}
TRAITS = ("speed", "sight", "radius")
MOST_REQUESTS = 29  # each has a bit in `Body._asked`


@dataclass(frozen=True)
class Attribute:
    """`holds` is bool, int, float, str, Place, a kind (for a link), or object (for anything)."""

    name: str
    holds: type
    default: Any
    ruled: bool


@dataclass(frozen=True)
class Request:
    rule: Callable[..., Any]
    bit: int
    target: Any  # a kind, or None
    slot: str  # the attribute that holds the target's row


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
    for base in added_classes(cls, beyond):
        for name, value in vars(base).items():
            is_memory = value is None or type(value) in (list, dict, set)
            if is_memory and not name.startswith("__") and not name.isupper():
                hints.setdefault(name, object)
        for name, hint in annotations_of(base).items():
            evaluated = evaluate(hint, base.__module__, kinds)
            if ClassVar in (evaluated, get_origin(evaluated)):
                hints.pop(name, None)
            elif name not in TRAITS:
                hints[name] = evaluated
    for name in hints:
        if name in stored_fields(Body) or hasattr(beyond, name):
            raise TypeError(
                f"Every `{beyond.__name__}` has `{name}` already, "
                f"so `{cls.__name__}` needs another name for its attribute."
            )
    return [declare(name, hint, cls, kinds) for name, hint in hints.items()]


def added_classes(cls: type, beyond: type) -> list[type]:
    return [base for base in reversed(cls.__mro__) if base not in beyond.__mro__]


def names_in(classes: Iterable[type]) -> list[str]:
    """All but `__doc__`, since reading that of a kind reads its source."""
    return [name for cls in classes for name in vars(cls) if name != "__doc__"]


def requests_of(kind: type, kinds: Sequence[type]) -> dict[str, Request]:
    members = {name: getattr(kind, name) for name in names_in(reversed(kind.__mro__))}
    rules = [member.rule for member in members.values() if is_request(member)]
    if len(rules) > MOST_REQUESTS:
        raise TypeError(
            f"`{kind.__name__}` has {len(rules)} requests; the limit is {MOST_REQUESTS}."
        )
    return {
        rule.__name__: Request(rule, 2 << index, target_of(rule, kinds), f"_target_{index}")
        for index, rule in enumerate(rules)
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
    if cls.__init__ is not Agent.__init__:  # type: ignore[misc]
        raise TypeError(
            f"`{cls.__name__}` needs no `__init__`, and it would never run. "
            "Give each attribute its first value in the class, as in `steps: int = 0`."
        )
    names = names_in(added_classes(cls, beyond))
    methods = [name for name in names if inspect.isfunction(getattr(cls, name, None))]
    for hook in hooks:
        if not hasattr(cls, hook) and (match := closest(hook, methods, likeness=0.75)):
            raise TypeError(
                f"`{cls.__name__}` has `{match}` but no `{hook}`: did you mean `{hook}`?"
            )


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
