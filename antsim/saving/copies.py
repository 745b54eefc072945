"""Independent copies of a world, in this process or in another."""

import contextlib
from collections.abc import Iterator
from types import FunctionType
from typing import Any, NamedTuple

from antsim.debugging.checkpoints import Frozen
from antsim.engine.lowlevel.randomness import new_stream
from antsim.engine.storage.proxies import Proxy
from antsim.engine.world import BaseWorld, simulation_of
from antsim.saving import description
from antsim.saving.agent_tables import rows_of, table_of
from antsim.saving.description import KeptAgents, RevivedAgents
from antsim.support.validation import LARGEST_INT, check_number


class Placeholder(NamedTuple):
    """Stands for a part of the old world, so that a copy can have its own in that place."""

    to: int | tuple[int, int, bool]  # a position in `parts_of`, or a kept agent


class WorldCopy:
    """A world's state, detached from it. It can be pickled, and make any number of worlds."""

    def __init__(self, world: BaseWorld) -> None:
        simulation_of(world).lock.call(self.capture, world)

    def capture(self, world: BaseWorld) -> None:
        simulation, checkpoint = simulation_of(world), description.checkpoint_of(world)
        stores, kept = simulation.state.stores, KeptAgents(world)
        self.cls, self.given = type(world), dict(simulation.given)
        self.description = description.describe(world, checkpoint)
        behaviours = {store.layout.kind: store.layout.behaviours for store in stores}
        # The world's hook may give others by now. But one that is tied to the world is made anew.
        is_tied = any(is_tied_to(world, one) for some in behaviours.values() for one in some)
        with naming_the_culprit(world):
            start = simulation.given, simulation.chosen, None if is_tied else behaviours
            self.start = detached(start, world, None)
            tracks = description.describe_tracks(world)
            self.objects = detached((checkpoint.objects, tracks), world, kept)
        self.kept = kept.tables()
        self.templates = [table_of(store, store.templates) for store in stores]

    def make(self, threads: int | None = None, seed: int | None = None) -> BaseWorld:
        """A world with the same future. With a `seed`, its random numbers are new from now on."""
        world = object.__new__(self.cls)
        given, chosen, behaviours = attached(self.start, [world], {})
        given |= {"threads": threads or given["threads"]}
        declared = self.cls.parameters
        chosen = {name: value for name, value in chosen.items() if not declared[name].is_total}
        description.build(world, given | chosen, behaviours)
        simulation = simulation_of(world)
        simulation.given = given
        for store, table in zip(simulation.state.stores, self.templates, strict=True):
            store.templates = rows_of(store, table)  # the class may have changed since
            store.agent_array.templates = store.templates.ctypes.data
        objects, tracks = attached(self.objects, parts_of(world), RevivedAgents(world, self.kept))
        description.install(world, self.description, objects, tracks)
        if seed is not None:
            reseed(world, check_number("seed", seed, int, 0, LARGEST_INT))
        return world


def copy_of(world: BaseWorld) -> BaseWorld:
    other = WorldCopy(world).make()
    if space_time := simulation_of(world).space_time:
        simulation_of(other).space_time = space_time.copy()
    return other


def parts_of(world: BaseWorld) -> list[Any]:
    """The world, and the two things that an agent's `self.world` can be."""
    simulation = simulation_of(world)
    return [world, simulation.numbers, simulation.readable]


def is_tied_to(world: BaseWorld, thing: Any) -> bool:
    """Whether it is a function that was defined inside one of the world's methods, and uses it."""
    if isinstance(thing, FunctionType):
        for cell in thing.__closure__ or ():
            with contextlib.suppress(ValueError):  # the variable has no value
                value = cell.cell_contents
                if value is world or (isinstance(value, Proxy) and is_from(world, value)):
                    return True
    return False


def is_from(world: BaseWorld, agent: Any) -> bool:
    return agent._world_state is simulation_of(world).state


def detached(value: Any, world: BaseWorld, kept: KeptAgents | None) -> Frozen:
    parts = {id(part): Placeholder(number) for number, part in enumerate(parts_of(world))}
    frozen = Frozen(value, parts)
    for index, thing in enumerate(frozen.uncopied):
        if id(thing) in parts:
            frozen.uncopied[index] = parts[id(thing)]
        elif kept and isinstance(thing, Proxy) and is_from(world, thing):
            frozen.uncopied[index] = Placeholder(kept.add(thing))
        elif is_tied_to(world, thing):
            raise TypeError(
                f"the function `{thing.__name__}` would go on using the old world. "
                "Make it a method, or hand it what it needs as an argument"
            )
    return frozen


def attached(frozen: Frozen, parts: list[Any], agents: dict[Any, Any]) -> Any:
    def in_new_world(thing: Any) -> Any:
        if type(thing) is not Placeholder:
            return thing
        return parts[thing.to] if isinstance(thing.to, int) else agents[thing.to]

    return frozen.thawed(list(map(in_new_world, frozen.uncopied)))


@contextlib.contextmanager
def naming_the_culprit(world: BaseWorld) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception:  # pickle raises all sorts
        parameters = description.named_parameters(simulation_of(world).chosen)
        for name, value in *parameters, *description.named_objects(world):
            try:
                detached(value, world, None)
            except Exception as error:
                raise TypeError(f"The world cannot be copied because of {name}: {error}.") from None
        raise


def reseed(world: BaseWorld, seed: int) -> None:
    simulation = simulation_of(world)
    numbers = simulation.tick.numbers
    # Mixing in the tick keeps the world's own seed from giving the numbers of its start again.
    mixed = new_stream(seed, -2 - numbers.tick)
    simulation.given["seed"], numbers.seed, numbers._stream = seed, seed, new_stream(mixed, -1)
    for store in simulation.state.stores:
        streams = [new_stream(mixed, id) for id in store.column("id").tolist()]
        store.column("_stream")[:] = streams
        store.use(store.layout)  # forgets the copies of the old rows
