"""Proxies: the objects through which Python code sees an agent. They differ in what they allow.

A behaviour gets its own agent as `Deciding`, and all others as `Seen`. Rules get `InRule`, as
do turns that are taken in order. An agent that a rule has kept becomes `Linked`.
"""

import inspect
from collections.abc import Iterable
from typing import Any, ClassVar, NoReturn, Self

from antsim.compiler.annotations import annotations_of, signature_of
from antsim.compiler.primitives import needs_python
from antsim.engine.agent import ONLY_IN_RULES, Agent
from antsim.engine.slips.attributes import unknown_name
from antsim.engine.slips.wording import listed, suggestion
from antsim.engine.verbs.handles import as_it_is_now
from antsim.support.authors import is_built_in
from antsim.support.documentation import offered_names
from antsim.support.validation import as_stored

ACTIONS = (
    *("turn", "face", "face_away", "face_along", "forward"),
    *("blocked", "nearest", "nearby", "sense", "random", "deposit", "say"),
    *("choice", "anyone", "cells", "is_free", "free_cell"),
    *ONLY_IN_RULES,
)
HOW_TO_MOVE = "An agent cannot assign its own position: move it with `turn` and `forward`."
ONLY_FOR_ITSELF = (
    "an agent can only act and sense for itself, in its own turn, and cannot change another agent"
)
ONLY_THE_LAST = (
    "After adding several agents, `add` gives only a copy of the last one. Give the value to "
    "`add`, as in `add({kind}, 5, {name}=...)`, or loop: `for agent in self.agents({kind}):`."
)
FOR_THE_WORLD = ("step", "update", "shown")
WIDER = {
    bool: "To hold other numbers, declare it as `int` or `float`.",
    int: "To hold fractions or huge numbers, declare it as `float`.",
    float: "To hold other things, declare it as `object`.",
}
LINKS_OWN = {"id", "_kind", "_variant", "_own_kind", "_world_state", "_is_link"}
NO_STORE: tuple[Any, Any] = None, None


class Guarded:
    """A record that checks every assignment."""

    __slots__ = ()
    _writable_: ClassVar[dict[str, Any]] = {}  # the type that each attribute holds
    _stores_: ClassVar[dict[str, tuple[Any, Any]]]  # that type, and the quickest way to set it

    def __init_subclass__(cls) -> None:
        members = {name: getattr(cls, name) for name in cls._writable_}
        cls._stores_ = {
            name: (cls._writable_[name], getattr(member, "fset", member.__set__))
            for name, member in members.items()
        }

    def __setattr__(self, name: str, value: Any) -> None:
        holds, store = self._stores_.get(name, NO_STORE)
        if holds is not object and (holds is not type(value) or holds is int):
            value = self._checked(name, value, holds)
        store(self, value)

    def _checked(self, name: str, value: Any, holds: Any) -> Any:
        if holds is None:
            raise AttributeError(self._refusal(name, value))
        if holds in WIDER and (type(value) is not holds or (holds is int and abs(value) >= 2**63)):
            try:
                value = as_stored(name, value, holds)
            except (TypeError, ValueError, OverflowError) as error:
                hint = WIDER[float if isinstance(error, TypeError) else holds]
                raise type(error)(f"{error} {hint}") from None
        elif holds is str and not isinstance(value, str):
            raise TypeError(f"`{name}` must be a text, but it is {value!r}. {WIDER[float]}")
        return value

    def _refusal(self, name: str, value: Any) -> str:
        if not hasattr(type(self), name):
            return unknown_name(self, name, assigned=value)
        return f"`{name}` cannot be assigned here: only the world and its rules change it."


class Proxy(Guarded):
    __slots__ = ()
    _is_ruled = _sees_present = _is_seen = _is_link = False
    id: int
    x: float
    y: float

    def __new__(cls, *args: Any, **named: Any) -> Self:
        raise TypeError("Only the world makes agents: with `add`, or in a rule with `spawn`.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Proxy) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id} at ({self.x:.1f}, {self.y:.1f})>"

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """A cached property keeps its value here. So this object must serve no other agent."""
        attributes: dict[str, Any] = vars(Agent)["__dict__"].__get__(self)
        attributes["_kept"] = self
        return attributes

    def __dir__(self) -> list[str]:
        hidden = FOR_THE_WORLD if self._is_ruled else FOR_THE_WORLD + ONLY_IN_RULES
        return offered_names(self, Agent, hidden)

    def __copy__(self) -> Any:
        return self._own_kind.store.variant_of(self).seen.from_buffer_copy(self)  # type: ignore[attr-defined]

    def __deepcopy__(self, copies: Any) -> Any:
        return self.__copy__()

    def _refusal(self, name: str, value: Any) -> str:
        found = getattr(type(self), name, None)
        if name in ("x", "y", "place"):
            return "A rule moves an agent with `move_to`." if self._is_ruled else HOW_TO_MOVE
        if name in ("id", "age", "alive"):
            advice = "The world keeps it for every agent, so choose another name for your own."
            return f"{super()._refusal(name, value)} {advice}"
        if callable(found):
            return f"`{name}` is something to call, not to assign: write `{name}(...)`."
        if type(found) in (*WIDER, str):
            hint = f"`{name}: {type(found).__name__} = {found!r}`"
            return (
                f"`{name}` is a constant of the class. To make it an attribute of each agent, "
                f"write {hint}."
            )
        return super()._refusal(name, value)


class Deciding(Proxy):
    __slots__ = ()

    def _refusal(self, name: str, value: Any) -> str:
        kinds = [cls for cls in type(self).__mro__ if name in annotations_of(cls)]
        if name in ("x", "y") or not (kinds and issubclass(kinds[-1], Agent)):
            advice = " To walk more slowly, write `forward(0.5)`." if name == "speed" else ""
            return super()._refusal(name, value) + advice
        if not is_built_in(kinds[-1]):
            advice = "Assign it in `update` or in a `@request`, or declare it without `Ruled`."
        else:
            advice = "Call an action instead, or remember your value under another name."
            if actions := actions_of(kinds[-1]):
                advice = advice.replace("an action", f"an action ({listed(actions)})")
        return f"{Guarded._refusal(self, name, value)} {advice}"


def actions_of(kind: type) -> list[str]:
    """The public methods of a built-in kind that do something, and do not just answer."""
    methods = {name: one for name, one in vars(kind).items() if inspect.isfunction(one)}
    return [
        name
        for name, method in methods.items()
        if name[0] != "_"
        and name not in ("step", "update")
        and method.__annotations__.get("return") in (None, "None")
    ]


class InRule(Proxy):
    __slots__ = ()
    _is_ruled = _sees_present = True

    def __deepcopy__(self, copies: Any) -> Any:
        return self  # as a part of a value, it is to become a link


class Seen(Proxy):
    """Another agent, or one that was kept after its turn. It never changes."""

    __slots__ = ()
    _is_seen = True

    def linked(self, kind: Any = None) -> Any:
        """Its neighbours in the network."""
        # A kept agent may be asked while another thread runs its world.
        return self._world_state.lock.call(Agent.linked, self, kind)  # type: ignore[attr-defined]

    # Native code would search in the memory of the thread that last played the other's turn.
    needs_python(linked, "the links of another agent need plain Python")

    def _refusal(self, name: str, value: Any) -> str:
        if is_last_of_many(self):
            return ONLY_THE_LAST.format(kind=type(self).__name__, name=name)
        if not self.alive:  # type: ignore[attr-defined]
            return f"{self!r} has died, so it cannot be changed. Ask `.alive` first."
        return (
            f"An agent cannot change another agent: {self!r} is only seen or remembered here, "
            "so it can only be read. A behaviour acts on it with a call such as `take`, `attack` "
            "or a `@request`. To start an agent with a value, give it to `add`."
        ) + order_advice(self)


class Linked(Proxy):
    """An agent that a rule has kept. It stands for the agent as that is now, until it dies."""

    __slots__ = ()
    _is_link = True

    def __getattribute__(self, name: str) -> Any:
        if name in LINKS_OWN or name.startswith("__"):
            return object.__getattribute__(self, name)
        return getattr(followed(self), name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(followed(self), name, value)

    def __copy__(self) -> Any:
        return followed(self).__copy__()

    def __deepcopy__(self, copies: Any) -> Any:
        return self


def followed(link: Any) -> Any:
    now = link._world_state.lock.call(as_it_is_now, link)
    return Proxy.__copy__(link) if now is None else now


def is_last_of_many(agent: Any) -> bool:
    state = agent._world_state
    return bool(agent._is_seen and state.context.in_rules and agent.id == state.last_of_many)


def order_advice(agent: Any) -> str:
    """Those who come from NetLogo expect that a turn can change others."""
    state = agent._world_state
    if is_built_in(agent._own_kind.cls) or state.order != "together":
        return ""
    return ' With `order = "random"` in the world\'s class, each turn may change other agents.'


def refusal(reason: str) -> Any:
    def refuse(self: Any, *args: Any, **named: Any) -> NoReturn:
        if is_last_of_many(self):
            raise TypeError(ONLY_THE_LAST.format(kind=type(self).__name__, name="heading"))
        raise TypeError(f"{self!r} cannot do that here: {reason}.{order_advice(self)}")

    return needs_python(refuse, reason)


def refusal_of(action: Any) -> Any:
    """Stands in for an action on another agent. Shift+Tab still shows the action itself."""
    refuse = refusal(ONLY_FOR_ITSELF)
    refuse.__doc__, refuse.__signature__ = action.__doc__, signature_of(action)
    return refuse


for _action in ACTIONS:
    setattr(Seen, _action, refusal_of(getattr(Agent, _action)))


class KindTable(dict[Any, Any]):
    """The kinds that an agent can ask for. It explains what else was asked for."""

    def __missing__(self, asked: Any) -> Any:
        if isinstance(asked, type) and issubclass(asked, Proxy):  # `type(self)`
            return self[asked.__bases__[-1]]
        names = [kind.__name__ for kind in self]
        if isinstance(asked, str):
            raise TypeError(
                f'A kind has no quotes, so "{asked}" will not do{suggestion(asked, names)}'
            )
        if isinstance(asked, Agent):
            raise TypeError(
                f"A whole kind is needed here, such as `{type(asked).__name__}`, not one agent."
            )
        if not isinstance(asked, type):
            raise TypeError(f"A kind is needed here, such as `{names[0]}`, not {asked!r}.")
        if asked.__name__ in names:
            raise ValueError(
                f"`{asked.__name__}` was defined again after this world was made. Make a new world."
            )
        kinds = ", ".join(names) or "none"
        if any(issubclass(kind, asked) for kind in self):
            raise ValueError(
                f"`{asked.__name__}` is no kind itself. Ask for each of {kinds} in turn."
            )
        raise ValueError(
            f"`{asked.__name__}` is not one of this world's kinds, which are {kinds}. A world of "
            f"your own lists it in `kinds`, as in `kinds = (*Street.kinds, {asked.__name__})`."
        )


class FieldTable(dict[str, int]):
    def __init__(self, names: Iterable[str]) -> None:
        super().__init__((name, number) for number, name in enumerate(names))

    def __missing__(self, asked: Any) -> NoReturn:
        raise ValueError(f"This world has no field or scent {asked!r}{suggestion(asked, self)}")
