"""What every agent can sense and do, in every world."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from ctypes import addressof
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, TypeVar, overload

from antsim.compiler.library.sequences import keys_if_dict
from antsim.compiler.primitives import FunctionT, Place, compiled_as, record_at, translated_by
from antsim.engine.lowlevel import randomness
from antsim.engine.lowlevel.records import Body
from antsim.engine.space import bucket_lists, buckets, fields, grid, headings, plane
from antsim.engine.verbs import (
    births,
    handles,
    id_index,
    links,
    presence,
    requests,
    sampling,
    speech,
    speed_and_sight,
)
from antsim.engine.verbs.initialising import copy_objects, initialise
from antsim.support.documentation import document_attributes

AgentT = TypeVar("AgentT", bound="Agent")
ValueT = TypeVar("ValueT")

ONLY_IN_RULES = ("die", "spawn", "clone", "move_to", "harvest", "link", "unlink")

Ruled = Annotated[ValueT, "ruled"]
"""For an attribute that only the world's rules may change: `energy: Ruled[float] = 100`."""

# A running agent is a `Body` record too: see storage/proxies.py. Only mypy is told so, since Tab
# would otherwise offer the methods of ctypes.
MYPY = False
if MYPY:  # noqa: SIM108 (mypy needs the statement)
    Base = Body
else:
    Base = object


def numbers_in_place(agent: Agent) -> Any:
    return record_at(agent._numbers_class, agent._thread_context[0].numbers)


class Agent(Base):
    """The start of every kind of agent.

    A kind assigns its attributes in `__init__`, or declares them with annotations. It may have a
    behaviour `step(self)` and a rule `update(self)`, which the world calls in each tick. A
    behaviour can assign `heading` and those attributes of its own that are not `Ruled`.
    """

    if TYPE_CHECKING:  # the world stores these for each agent
        id: int  # a number that no other agent of this world ever gets
        age: int  # how many ticks it has lived
        x: float  # how far it is from the left edge
        y: float  # how far it is from the bottom edge
        heading_x: float  # the eastward part of its heading, as a vector of length 1
        heading_y: float  # the northward part of that vector

    speed = speed_and_sight.DEFAULT_SPEED  # how far it can walk in one tick
    sight = speed_and_sight.DEFAULT_SIGHT  # how far it can sense
    radius = 0.5  # two agents touch when their circles do
    shown: ClassVar[tuple[str, ...]] = ()  # the properties that tables and the inspector list too

    def __init_subclass__(cls, **options: Any) -> None:
        """Make `help` list the attributes of a new kind."""
        super().__init_subclass__(**options)
        document_attributes(cls)

    def __new__(cls, *args: Any, **named: Any) -> Self:
        """Never call a kind: the world makes agents, with `add` or `spawn`."""
        name = cls.__name__
        raise TypeError(
            f"`{name}()` cannot make an agent, since the world makes them. "
            f"Hand over the class itself, without brackets: `{name}`."
        )

    # Where it is

    @property
    def heading(self) -> float:
        """Degrees from 0 up to 360. East is 0 and north is 90."""
        return headings.heading_of(self)

    @heading.setter
    def heading(self, degrees: float) -> None:
        headings.head(self, degrees)

    @property
    def alive(self) -> bool:
        """Whether it is still in the world. Ask this of an agent that you have remembered."""
        return self._alive if self._is_ruled else handles.current_row(self) >= 0

    @property
    def place(self) -> Place:
        """Where it is. Keep this in an attribute of type `Place` to find the spot again."""
        return Place(self.x, self.y)

    @property
    @compiled_as(numbers_in_place)
    def world(self) -> Any:
        """The world's `tick`, `width`, `height`, `seed`, parameters and totals."""
        return self._numbers

    def offset(self, thing: Thing) -> tuple[float, float]:
        """(dx, dy) to an agent or place, by the shorter way if the plane is wrapped."""
        if isinstance(thing, Agent):  # it is on the plane, so its place needs no checks
            return plane.gap_to(self, thing.x, thing.y)
        x, y = position(thing)
        return plane.offset_to(self, x, y)

    def distance(self, thing: Thing) -> float:
        """How far it is, from centre to centre. In a world of cells, a diagonal step is 1."""
        x, y = position(thing)
        return plane.distance_to(self, x, y)

    def touches(self, thing: Thing) -> bool:
        """Whether an agent or place is in reach: no further away than both radii together."""
        if isinstance(thing, Agent):
            return self.distance(thing) <= self.radius + thing.radius
        return self.distance(thing) <= self.radius

    # Moving

    def turn(self, degrees: float) -> None:
        """Turn left, or right if `degrees` is negative."""
        headings.turn(self, degrees)

    def face(self, thing: Thing) -> None:
        """Turn towards an agent or place. Standing right on it, keep the heading."""
        x, y = position(thing)
        plane.face(self, x, y, 1.0)

    def face_away(self, thing: Thing) -> None:
        """Turn away from an agent or place."""
        x, y = position(thing)
        plane.face(self, x, y, -1.0)

    def face_along(self, dx: float, dy: float) -> None:
        """Turn in the direction of a vector. (0, 0) keeps the heading."""
        headings.head_along(self, dx, dy)

    def forward(self, distance: float = math.inf) -> None:
        """Walk, but in all no further than `speed` in one tick. Walls and edges make it slide.

        A negative distance walks backwards. A full cell stops it.
        """
        if not self._declares_speed:
            speed_and_sight.check_speed(self, distance)
        if self._is_ruled:
            x, y = self.x, self.y
            plane.walk(self, distance)
            presence.note_move(self, x, y)
        else:
            plane.walk(self, distance)

    # Sensing

    def blocked(self, angle: float = 0.0, distance: float = 0.0) -> bool:
        """Whether a wall or edge would hinder a step at full speed, `angle` degrees to the left.

        A `distance` looks further than one step, as far as it can see.
        """
        if not self._declares_sight:
            speed_and_sight.check_sight(self, distance)
        return plane.is_blocked(self, angle, distance)

    def nearest(
        self,
        kind: type[AgentT],
        within: float = math.inf,
        where: Callable[[AgentT], object] | None = None,
        diagonal: bool = True,
    ) -> AgentT | None:
        """The nearest other agent of a kind in sight, or None.

        `within` can narrow the sight but not widen it. `where=is_hungry` or
        `where=lambda other: other.energy < 10` looks only at those that pass the test.
        With `diagonal=False`, a diagonal step counts as two.
        """
        best: AgentT | None = None
        if where is None:
            query = self._queries[kind]
            if not self._declares_sight:
                speed_and_sight.check_sight(self, within)
            if self._sees_present:
                row = bucket_lists.nearest_row(self, query.kind, query.variants, within, diagonal)
                best = handles.ruled(self, query, row)
            else:
                row = buckets.nearest_row(self, query.kind, query.variants, within, diagonal)
                if row >= 0:
                    best = handles.seen(self, query, row)
        else:
            for other in self.nearby(kind, within, diagonal):
                if where(other) and (best is None or is_nearer(self, other, best, diagonal)):
                    best = other
        return best

    def nearby(
        self, kind: type[AgentT], within: float = math.inf, diagonal: bool = True
    ) -> list[AgentT]:
        """All other agents of a kind in sight, in no special order. The asker is not among them.

        With `diagonal=False`, a diagonal step counts as two: `within=1` is then four neighbours.
        """
        query = self._queries[kind]
        if not self._declares_sight:
            speed_and_sight.check_sight(self, within)
        if self._sees_present:
            count = bucket_lists.gather(self, query.kind, query.variants, within, diagonal)
            return handles.all_ruled(self, query, count)  # type: ignore[no-any-return]
        count = buckets.gather(self, query.kind, query.variants, within, diagonal)
        return handles.all_seen(self, query, count)  # type: ignore[no-any-return]

    def anyone(self, kind: type[AgentT]) -> AgentT | None:
        """A random other agent of a kind, anywhere in the world, or None if there is none."""
        if self._declares_sight and self.sight < self.world.width + self.world.height:
            raise TypeError(speed_and_sight.BEYOND_SIGHT)
        query = self._queries[kind]
        row = sampling.any_row(self, query.kind, query.variants, self._sees_present)
        if self._sees_present:
            return handles.ruled(self, query, row)  # type: ignore[no-any-return]
        return handles.seen(self, query, row)  # type: ignore[no-any-return]

    def linked(self, kind: Any = None) -> list[Any]:
        """Its neighbours in the network, by id, at any distance: of its own kind, or of `kind`."""
        query = self._own_kind if kind is None else self._kinds[kind]
        count = links.gather(self, query.kind, self._sees_present, kind is None)
        if self._sees_present:
            return handles.all_ruled(self, query, count)  # type: ignore[no-any-return]
        return handles.all_seen(self, query, count)  # type: ignore[no-any-return]

    def cells(self, within: float = 1, diagonal: bool = True) -> list[Place]:
        """The cells round it that are in sight, without its own and without walls.

        With `diagonal=False`, a diagonal step counts as two: `within=1` is then four cells.
        """
        if not self._declares_sight:
            speed_and_sight.check_sight(self, within)
        reach, left, right, bottom, top = grid.square_round(self, within)
        places = []
        for dy in range(bottom, top + 1):
            across = reach if diagonal else reach - abs(dy)
            for dx in range(max(left, -across), min(right, across) + 1):
                if dx or dy:
                    x, y = grid.cell_beside(self, dx, dy)
                    if x != grid.NOWHERE:
                        places.append(Place(x, y))
        return places

    def is_free(self, place: Thing) -> bool:
        """Whether a cell has room for one more agent, and is no wall."""
        x, y = position(place)
        return grid.is_free(self, x, y)

    def free_cell(self) -> Place | None:
        """A random cell with room, anywhere in the world, or None if there is none."""
        x, y = grid.free_cell(self)
        return None if x == grid.NOWHERE else Place(x, y)

    def sense(
        self,
        field: str,
        angle: float = 0.0,
        distance: float = 0.0,
        layer: int = 0,
        at: Thing | None = None,
    ) -> float:
        """The value of a field here, or at a `distance` ahead, or `at` a place in sight."""
        if at is None:
            if not self._declares_sight:
                speed_and_sight.check_sight(self, distance)
            return fields.sense(self, self._field_numbers[field], angle, distance, layer)
        if angle or distance:
            raise TypeError("Give `sense` either `at`, or an angle and a distance.")
        x, y = position(at)
        speed_and_sight.check_in_sight(self, plane.distance_to(self, x, y))
        return fields.sense_at(self, self._field_numbers[field], x, y, layer)

    def random(self, low: float = 0.0, high: float = 1.0) -> float:
        """A number from `low` up to `high`, from this agent's own stream."""
        return randomness.draw(self, low, high)

    def choice(self, items: Sequence[ValueT]) -> ValueT:
        """One of the items, by this agent's own stream. Each is equally likely."""
        listed: Sequence[ValueT] = in_order(items)
        return listed[randomness.draw_index(self, len(listed))]

    def deposit(self, field: str, amount: float = 1.0, layer: int = 0) -> None:
        """Add to a field here."""
        if self._is_ruled:
            fields.deposit_now(self, self._field_numbers[field], amount, layer)
        else:
            cell = fields.deposit_later(self, self._field_numbers[field], amount, layer)
            while cell >= 0 and not fields.add_extra_deposit(
                self, self._field_numbers[field], cell, amount
            ):
                handles.make_room_for_targets(self)

    def say(self, text: object) -> None:
        """Show a bubble for a few ticks. It is for people to read: no agent hears it."""
        self._said, self._saying = speech.code_for(text), speech.BUBBLE_TICKS

    # Only for rules: `update`, methods marked with `@request`, and turns that are taken in order

    def die(self) -> None:
        """Only for rules: leave the world after this tick. No more rules run for it or on it."""
        only_in_rules(self, "die")
        presence.die(self)

    def spawn(self, kind: type[AgentT], behaviour: int = 0, **values: Any) -> AgentT:
        """Only for rules: make a new agent here, which starts in the next tick.

        Keywords go to its `__init__`, or set its attributes, as in `spawn(Sheep, energy=5)`.
        If the kind has a list of behaviours, `behaviour` picks one.
        """
        only_in_rules(self, "spawn")
        query = self._kinds[kind]
        template = births.template_of(self, query.kind, behaviour)
        child: AgentT = handles.newborn(self, query, template)
        births.start_child(child, self)
        initialise(child, values)
        return child

    def clone(self) -> Self:
        """Only for rules: like `spawn`, but with this agent's behaviour and attributes."""
        only_in_rules(self, "clone")
        child: Self = handles.newborn(self, self._own_kind, addressof(self))
        births.start_child(child, self)
        copy_objects(child, self)
        return child

    def move_to(self, thing: Thing) -> None:
        """Only for rules: jump to an agent or place, over any wall. A full cell is an error."""
        only_in_rules(self, "move_to")
        x, y = position(thing)
        presence.move(self, x, y)

    def harvest(self, field: str, most: float = math.inf, layer: int = 0) -> float:
        """Only for rules: take what a field holds here, up to `most`, and return that amount."""
        only_in_rules(self, "harvest")
        return fields.harvest(self, self._field_numbers[field], most, layer)

    def link(self, other: Agent) -> None:
        """Only for rules: make the two neighbours in the network, unless they are already."""
        only_in_rules(self, "link")
        while not links.connect(self, one_agent(other)):
            handles.make_room_for_links(self)

    def unlink(self, other: Agent) -> None:
        """Only for rules: remove the link between the two, if there is one."""
        only_in_rules(self, "unlink")
        links.disconnect(self, one_agent(other))


document_attributes(Agent)

Thing = Agent | tuple[float, float]


def position(thing: Any) -> tuple[float, float]:
    if isinstance(thing, Agent):
        return thing.x, thing.y
    if isinstance(thing, (tuple, list)) and len(thing) == 2 and not isinstance(thing[0], Agent):
        return thing[0], thing[1]
    raise TypeError(f"An agent or a place (x, y) is needed here. {what_it_is(thing)}")


def what_it_is(thing: Any) -> str:
    """What was given in place of an agent, and the likely cure."""
    if thing is None:
        return (
            "But this is None: `nearest` gives None when nothing is in sight, and `free_cell` when "
            "all cells are full, so test what it gives with `if` first."
        )
    if isinstance(thing, type):
        return f"But `{thing.__name__}` is a whole kind: find one with `nearest({thing.__name__})`."
    if isinstance(thing, list):
        return "But this is a list: pick one of its items, or use `nearest`."
    if isinstance(thing, int | float):
        return f"But this is the number {thing}. For an angle, use `turn`."
    if isinstance(thing, str):
        return f"But this is the text {thing!r}. Name the thing without quotes, as in `ant.home`."
    return f"But this is {thing!r}."


def one_agent(thing: Any) -> Agent:
    if not isinstance(thing, Agent):
        raise TypeError(f"One agent is needed here. {what_it_is(thing)}")
    return thing


@translated_by(lambda scope, items: keys_if_dict(items))
def in_order(items: Any) -> Any:
    if isinstance(items, set | frozenset):
        raise TypeError("A set has no order, so the run would not repeat. Choose from a list.")
    return items if isinstance(items, Sequence) else list(items)


def is_nearer(agent: Agent, one: Agent, other: Agent, diagonal: bool) -> bool:
    to_one = plane.separation_from(agent, one.x, one.y, diagonal)
    to_other = plane.separation_from(agent, other.x, other.y, diagonal)
    return plane.is_nearer(to_one, one.id, to_other, other.id)


def only_in_rules(agent: Agent, verb: str) -> None:
    if not agent._is_ruled:
        raise TypeError(
            f"Only the world's rules can use `{verb}`, and this is a behaviour. "
            "The rules of a kind are its `update` and its methods marked with `@request`. In a "
            'world of your own, `order = "random"` lets each turn use it too.'
        )


@overload
def request(rule: FunctionT, /) -> FunctionT: ...
@overload
def request(*, once: bool) -> Callable[[FunctionT], FunctionT]: ...


def request(rule: Any = None, /, *, once: bool = False) -> Any:
    """Make a method into a request: a behaviour asks for it, and it is settled afterwards.

        @request
        def eat(self, sheep: Sheep):
            sheep.die()
            self.energy += 13

    It takes no argument, or one agent, which must touch this one or be linked to it. It counts once
    for each target, or with `@request(once=True)` once in a tick. Requests are settled one by one
    in a seeded order, and skipped if either agent has died in the meantime. Where turns are taken
    in order, a request is settled at once.
    """
    if rule is None:
        return functools.partial(request, once=once)
    name = rule.__name__

    def ask(self: Agent) -> None:
        if not self._is_ruled:
            self._asked |= self._requests[name].bit
        elif is_granted(self, self._requests[name]):
            rule(self)

    def ask_about(self: Agent, target: Any) -> None:
        declared = self._requests[name]
        if not isinstance(target, declared.target):
            raise TypeError(
                f"`{name}` needs one `{declared.target.__name__}`. {what_it_is(target)}"
            )
        if self._is_ruled:
            query = self._kinds[declared.target]
            now = handles.ruled(self, query, id_index.live_row_with_id(self, query.kind, target.id))
            if now is not None and requests.is_in_reach(self, now) and is_granted(self, declared):
                rule(self, now)
        elif (row := requests.row_in_reach(self, target)) >= 0:
            note_target(self, declared, row)

    if rule.__code__.co_argcount not in (1, 2):
        raise TypeError(f"The request `{name}` can take `self` and at most one other agent.")
    asking = ask if rule.__code__.co_argcount == 1 else ask_about
    functools.update_wrapper(asking, rule, assigned=("__name__", "__doc__"))
    vars(asking).update(rule=rule, once=once)
    return asking


def is_granted(agent: Agent, declared: Any) -> bool:
    """For a request that is settled at once."""
    is_spent = declared.once and agent._asked & declared.bit != 0
    agent._asked |= declared.bit
    return agent._alive and not is_spent


def note_target(agent: Agent, declared: Any, row: int) -> None:
    """For a request that is settled later. If it counts only once, the last target wins."""
    if declared.once or not agent._asked & declared.bit:
        slot = row
    else:
        while (
            slot := requests.with_target(agent, getattr(agent, declared.slot), row)
        ) == requests.NO_ROOM:
            handles.make_room_for_targets(agent)
    agent._asked |= declared.bit
    setattr(agent, declared.slot, slot)
