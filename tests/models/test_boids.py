"""The boid worlds: each rule in a staged scene, and the phenomena over several seeds."""

import math
import statistics

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import antsim
from antsim.models.boids.balancing import Balancing, Entity, bolt, flee, follow, outnumbering
from antsim.models.boids.behaviours import evolve, flock, huddle, scatter
from antsim.models.boids.flight import DELTA, PEAK, STRONGEST
from antsim.models.boids.kinds import CHEWING, Boid
from antsim.models.boids.states import MEMORY, SAMPLE, SURVEY
from antsim.models.boids.world import Flock, FoodChain
from tests.helpers.phenomena import STATES, lattice_order


def idle(agent):
    pass


def empty_sky(**parameters):
    return antsim.scenario("boids", 1, False, **{"boids": 0, "jitter": 0, "size": 100} | parameters)


# The velocity vocabulary


@pytest.mark.parametrize(
    ("act", "velocity"),
    [
        (lambda boid, other: None, (0.5, 0)),
        (lambda boid, other: boid.turn(90), (0, 0.5)),
        (lambda boid, other: boid.steer(-0.2, 0.4), (0.3, 0.4)),
        (lambda boid, other: boid.steer(-0.5, 0), (0, 0)),
        (lambda boid, other: boid.steer(2.5, 4), (0.72, 0.96)),  # cut down to its speed
        (lambda boid, other: boid.steer_towards(other, 0.1), (0.5, -0.1)),  # across the edge
        (lambda boid, other: boid.steer_away(other, 0.1), (0.5, 0.1)),
        (lambda boid, other: boid.steer_towards(boid.place, 0.1), (0.5, 0)),
        (lambda boid, other: boid.match(other, 0.5), (0.25, 0.5)),
    ],
)
def test_a_boid_flies_by_its_velocity(act, velocity):
    def step(boid):
        act(boid, boid.nearest(Boid))
        boid.fly()

    world = empty_sky(boid=step)
    world.add(Boid, 2, x=50, y=[2, 98], heading=[0, 90], airspeed=[0.5, 1])
    world.step()
    boid = world.agents(Boid)[0]
    assert (boid.vx, boid.vy) == pytest.approx(velocity)
    assert (boid.x - 50, boid.y - 2) == pytest.approx(velocity)


def test_gamma_has_the_papers_shape_for_each_pair():
    world = empty_sky(species=2)
    boid, rival, hawk, eagle = (
        world.add(Boid, **values) for values in ({}, {"species": 1}, {"rank": 1}, {"rank": 2})
    )
    assert boid.gamma(boid, 2) < boid.gamma(boid, DELTA - 0.01) < 0 < boid.gamma(boid, DELTA)
    logs = [math.log(boid.gamma(boid, PEAK + n) / boid.gamma(boid, PEAK)) for n in (-2, 1, 2)]
    assert logs == pytest.approx([4 * logs[1], logs[1], 4 * logs[1]]) and logs[1] < 0
    assert min(hawk.gamma(boid, 6), hawk.gamma(rival, 6), eagle.gamma(hawk, 6)) > 0
    assert max(boid.gamma(hawk, 6), boid.gamma(rival, 6), hawk.gamma(eagle, 6)) < 0
    assert eagle.gamma(boid, 6) < 0  # it eats only the rank below


@pytest.mark.parametrize(("species", "matches"), [(0, True), (1, False)])
def test_only_flockmates_match_velocities(species, matches):
    world = empty_sky(species=2)
    world.add(Boid, x=50, y=50, heading=0)
    world.add(Boid, x=56, y=50, heading=90, species=species)
    world.step()
    assert (world.agents(Boid)[0].vy > 0) == matches


# The food chain


def test_a_predator_catches_the_rank_below_and_then_digests():
    def grab(boid):
        for other in boid.nearby(Boid):
            if other.rank == 0:
                boid.eat(other)

    world = empty_sky(boid=grab, predator=grab)
    world.add(Boid, 3, x=50, y=50)
    world.add(Boid, x=50, y=50, rank=2)
    world.step()
    assert world.catches == 0
    world.add(Boid, x=51, y=50, rank=1)
    world.run(CHEWING)
    assert (world.catches, world.latest["boids"]) == (1, 2)
    world.step()
    assert (world.catches, world.latest["boids"]) == (2, 1)


def test_predators_arrive_when_the_truce_ends():
    world = empty_sky(predators=[3, 1], truce=4)
    world.run(5)
    assert world.history.predators.tolist() == [0, 0, 0, 0, 4, 4]
    assert (world.latest["rank_1"], world.latest["rank_2"]) == (3, 1)


def test_predators_starve_or_breed():
    world = empty_sky(ecosystem=True, predator=idle)
    world.add(Boid, 2, rank=1, x=[10, 60], energy=[1, 2001])
    world.step()
    assert [(hawk.x, hawk.energy) for hawk in world.agents(Boid)] == [(60, 1000)] * 2


@pytest.mark.parametrize(("behaviour", "frightened"), [(scatter, 0), (huddle, STRONGEST)])
def test_boids_adapt_while_they_see_a_predator(behaviour, frightened):
    world = empty_sky(boid=behaviour, predator=idle)
    world.add(Boid, x=45, y=50, heading=180)
    world.add(Boid, x=50, y=50, rank=1)
    world.step()
    assert world.agents(Boid)[0].attraction == frightened
    world.run(40)
    assert 0 < abs(world.agents(Boid)[0].attraction - 4) < 0.6 * abs(frightened - 4)


def test_mutation_stays_in_bounds_and_has_no_drift():
    world = empty_sky(boid=evolve, size=1000)
    world.add(Boid, 1500, attraction=np.repeat([0, 5, STRONGEST], 500))
    world.step()
    low, middle, high = world.table(Boid).attraction.to_numpy().reshape(3, -1)
    assert low.min() >= 0 and high.max() <= STRONGEST
    assert middle.mean() == pytest.approx(5, abs=0.08) and middle.std() > 0.5


@pytest.mark.parametrize("seed", range(3))
def test_the_food_chain_lasts(seed):
    world = FoodChain(seed)
    world.run(2000)
    history = world.history
    assert history.boids.min() > 300 and history.rank_1.min() > 0
    assert world.catches > 300 and world.births > 300


# Groups and states


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.integers(0, 39), st.integers(0, 39), st.integers(0, 1)), max_size=40),
    st.sampled_from([0, 3.5, 8.5, 15.5, 100]),
)
def test_the_network_is_what_a_look_at_all_pairs_gives(places, within):
    world = empty_sky(size=40, species=2)
    for x, y, species in places:
        world.add(Boid, x=x, y=y, species=species)
    x, y, species = (world.column(Boid, name) for name in ("x", "y", "species"))
    dx, dy = ((values[:, None] - values + 20) % 40 - 20 for values in (x, y))
    linked = (np.hypot(dx, dy) <= within) & (species[:, None] == species)
    links, group = world.network(Boid, within, same="species")
    assert sorted(links.tolist()) == np.argwhere(np.triu(linked, 1)).tolist()
    joined = np.linalg.matrix_power(linked, 64)
    assert np.array_equal(group[:, None] == group, joined)
    assert set(group.tolist()) == set(range(len(np.unique(group))))


def test_the_network_refuses_bad_input():
    with pytest.raises(ValueError, match="`within` must be"):
        empty_sky().network(Boid, -1)
    with pytest.raises(ValueError, match="did you mean `species`"):
        empty_sky().network(Boid, 5, same="specie")


def test_the_measures_count_groups_and_lost_neighbours():
    def leave(boid):
        if boid.id == 0 and boid.world.tick > 50:
            boid.forward()

    world = empty_sky(boid=leave, predator=idle, size=200)
    world.add(Boid, 6, x=np.arange(6) * 5, y=10, heading=90)  # five links
    world.add(Boid, 4, x=np.arange(4) * 5, y=150, heading=90)  # three, but too few for a group
    world.add(Boid, 5, x=100, y=100, rank=1)
    world.run(MEMORY + 1)
    measures = [world.latest[name] for name in ("groups", "grouped", "kept", "polarisation")]
    assert measures == [1, 0.5, 7 / 8, 1]


def test_a_large_flock_remembers_only_a_sample():
    world = Flock(1, boids=10 * SAMPLE, size=1800)
    world.run(SURVEY + 1)
    assert 0 < max(map(len, world._surveyor.past)) < len(world.network(Boid, 6).links) / 4


@pytest.mark.parametrize("seed", range(3))
def test_one_slider_leads_through_the_three_states_and_back(seed):
    world, lattice = Flock(seed), {}
    for state in "gas", "liquid", "solid", "liquid", "gas":
        world.attraction = STATES[state]
        world.run(800)
        assert world.state == state
        lattice[state] = lattice_order(world)
    assert lattice["solid"] > lattice["liquid"] + 0.1


# Load balancing


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.tuples(*[st.integers(0, 6)] * 3), min_size=1, max_size=6))
def test_predators_are_the_members_of_larger_organisations(rows):
    members = np.array(rows)
    expected = [[sum(x for x in members[:, m] if x > row[m]) for m in range(3)] for row in rows]
    assert outnumbering(members, members).tolist() == expected


def test_the_smaller_organisation_flees_to_the_emptier_machine():
    class Staged(Balancing):
        def setup(self):
            self.add(Entity, 6, x=[10, 14, 18, 60, 64, 120], y=10, machine=[0, 0, 0, 0, 0, 1])
            self._survey()

    world = Staged(1, False, machines=3, migrating=1)
    assert world.table(Entity).predators.tolist() == [0, 0, 0, 3, 3, 0]
    assert (world.latest["traffic"], world.latest["imbalance"]) == (0, 1.5)
    world.run(2)
    assert world.table(Entity).machine.tolist() == [0, 0, 0, 2, 2, 1]
    assert world.migrations == 2


def test_fleeing_more_than_halves_the_traffic():
    ratios = []
    for seed in range(5):
        world = Balancing(seed)
        world.run(800)
        ratios.append(world.latest["traffic"] / world.latest["random_traffic"])
    assert statistics.mean(ratios) < 0.5


# Both speeds, controls and errors


def adapts_somehow(boid):
    """One behaviour compiles sooner than three."""
    if boid.id % 3 == 0:
        scatter(boid)
    elif boid.id % 3 == 1:
        huddle(boid)
    else:
        evolve(boid)


def migrates_somehow(entity):
    if entity.id % 3 == 0:
        flee(entity)
    elif entity.id % 3 == 1:
        bolt(entity)
    else:
        follow(entity)


SMALL = {"size": 80, "seed": 3}
CHAIN = SMALL | {"boids": 48, "predators": [4, 1], "breeding": 0.2}


@pytest.mark.parametrize(
    ("scenario", "parameters"),
    [
        (FoodChain, CHAIN | {"species": 2, "boid": [flock, adapts_somehow]}),
        (Balancing, SMALL | {"entities": 40, "entity": migrates_somehow}),
    ],
)
def test_both_speeds_give_the_same_bits(scenario, parameters):
    native, plain = (scenario(compiled=compiled, **parameters) for compiled in (True, False))
    assert native.engine.all_compiled
    native.run(120)
    plain.run(120)
    assert native.table(scenario.kinds[0]).equals(plain.table(scenario.kinds[0]))
    assert native.history.equals(plain.history)
    assert native.latest.get("migrations") or (native.catches and native.births)


def test_the_tools_change_the_world():
    world = empty_sky()
    world.drop_boids(20, 20)
    world.drop_hawk(70, 70)
    world.dye(21, 21)
    assert world.table(Boid).dyed.tolist() == [True] * 20 + [False]
    assert [row[1:] for row in world.legend()[:2]] == [("Boids", 20), ("Hawks", 1)]
    assert ("", "State", "gas") in world.legend()
    world.wash()
    assert not world.column(Boid, "dyed").any()
    cluster = Balancing(1, False, size=20, entities=30)
    cluster.overload(10, 10)
    assert [row[2] for row in cluster.legend()[-4:]] == [30, 0, 0, 0]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"boids": 100_000}, "Try `size=4000`"),
        ({"boid": [flock, flock]}, "lists 2 behaviours, but `species` is 1"),
        ({"boid": Boid}, "has no `step`"),
        ({"predators": -1}, "`predators` must be"),
        ({"predators": "many"}, "`predators` must be"),
        ({"predators": 2.5}, "`predators` must be"),
        ({"predators": True}, "`predators` must be"),
        ({"predators": [1] * 11}, "the limit is 10"),
    ],
)
def test_bad_parameters_are_explained(parameters, message):
    with pytest.raises((TypeError, ValueError), match=message):
        antsim.scenario("boids", **parameters)


def test_a_whole_float_is_a_number_of_predators():
    assert antsim.scenario("boids", predators=np.float64(2))._head_counts() == [240, 2]


def test_a_boid_added_with_a_behaviour_joins_that_species():
    assert antsim.scenario("boids", species=2).add(Boid, behaviour=1).species == 1


@pytest.mark.parametrize("machine", [4, 2.5])
def test_an_entity_cannot_migrate_to_a_missing_machine(machine):
    with pytest.raises(ValueError, match=f"no machine {machine}: only 0 to 3"):
        Balancing(1, False, entity=lambda entity: entity.migrate(machine)).step()
