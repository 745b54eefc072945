import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from antsim import Agent, Field, World, parameter
from tests.helpers.worlds import Dot, Sandbox


class Nobody(Agent):
    pass


def pond(field, size, wrapped=False, threads=None):
    declared = {"kinds": (Nobody,), "wrapped": wrapped, "fields": lambda self: {"ink": field}}
    return type("Pond", (World,), declared)(seed=1, threads=threads, size=size)


def next_tick(cells, field, wrapped, walls):
    padded = np.pad(cells, [(0, 0), (1, 1), (1, 1)], "wrap" if wrapped else "edge")
    around = padded[:, :-2, 1:-1] + padded[:, 2:, 1:-1] + padded[:, 1:-1, :-2] + padded[:, 1:-1, 2:]
    spread = (1 - field.diffusion) * cells + field.diffusion * around / 4
    return np.minimum(spread * (1 - field.evaporation) + field.growth, field.most) * ~walls


@given(
    size=st.tuples(st.integers(1, 40), st.integers(1, 70)),
    wrapped=st.booleans(),
    walled=st.booleans(),
    threads=st.integers(1, 3),
    field=st.builds(
        Field,
        diffusion=st.floats(0, 1),
        evaporation=st.floats(0, 1),
        growth=st.sampled_from([0, 0, 0.5]),
        most=st.sampled_from([3, 100]),
        least=st.just(0),
        layers=st.integers(1, 3),
    ),
)
def test_fields_follow_their_formula(size, wrapped, walled, threads, field):
    world, chance = pond(field, size, wrapped, threads), np.random.default_rng(size)
    world.build_wall(0, 0, chance.random(size[::-1]) < 0.1 * walled)
    expected = 5.0 * (chance.random((field.layers, *size[::-1])) < 0.004)  # most rows stay empty
    world.fill("ink", expected)
    for _ in range(20):
        world.step()
        expected = next_tick(expected, field, wrapped, world.walls)
    np.testing.assert_allclose(world.field("ink"), expected, rtol=1e-4, atol=1e-20)


def test_faint_values_become_zero():
    world = pond(Field(evaporation=0.5), 20)
    world.fill("ink", 1)
    world.run(9)
    assert world.field("ink").all()
    world.run(3)
    assert not world.field("ink").any()


def test_a_deposit_lands_where_it_was_made_and_shows_next_tick():
    def step(dot):
        dot.deposit("ink", 2)
        dot.deposit("ink", 1)
        dot.number = dot.sense("ink")
        dot.forward(dot.age)

    world = Sandbox(1, dot=step, dots=0)
    world.add(Dot, x=5.5, y=7.5, heading=0)
    world.step()
    assert world.table(Dot).number[0] == 0
    assert world.field("ink")[0, 7, 5] == world.field("ink").sum() == 3
    world.step()
    assert world.table(Dot).number[0] == 3
    assert world.field("ink")[0, 7, 5] > 3


def test_a_parameter_changes_a_field_while_it_runs():
    class Pond(World):
        kinds = (Nobody,)
        drying: float = parameter(0)

        def fields(self):
            return {"ink": Field(evaporation=self.drying)}

    world = Pond()
    world.fill("ink", 1)
    world.drying = 0.5
    with pytest.raises(ValueError, match="from 0 to 1"):
        world.drying = 2
    world.step()
    assert (world.drying, world.field("ink").max()) == (0.5, 0.5)
