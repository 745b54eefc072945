import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageColor

import antsim
from antsim.models.silverfish.census import COLOURS, Census, name_among
from antsim.models.silverfish.genes import GENES, SPECIES, gains_of, species_of, tag_of, traits_of
from antsim.models.silverfish.kinds import BITE, BREEDING, Crumb, Foot, Silverfish, Splat
from antsim.models.silverfish.world import Boom, DarkRoom
from tests.helpers.phenomena import MEANS, Lineage, Lineages

NORMAL = {name: (low + high) // 2 for name, (low, high, _) in GENES.items()}
FERTILE = {"maturity": 10, "appetite": 50, "energy": 200}


def room(**parameters):
    """Empty, with the light at rest in the middle, at (60, 40)."""
    empty = {"silverfish": 0, "crumbs": 0, "food": 0, "by_hand": True, "mutation": 0}
    return DarkRoom(seed=1, compiled=False, **empty | parameters)


def put(world, count=1, **values):
    """Slow, fearless and too young to breed, unless the values say otherwise."""
    plain = NORMAL | {"speed": 1, "fear": 0, "daring": 0, "x": 60, "y": 40, "energy": 100}
    world.add(Silverfish, count, **plain | values)


def first(world):
    return world.agents(Silverfish)[0]


def states(world, ticks):
    return [world.step() or first(world).state for _ in range(ticks)]


def evolved(seed, ticks, **parameters):
    world = DarkRoom(seed=seed, threads=1, **parameters)
    world.run(ticks)
    return world


def test_it_moves_in_four_directions_and_likes_the_last_one():
    world = room()
    put(world, 400, heading=0)
    world.step()
    headings, counts = np.unique(world.column(Silverfish, "heading"), return_counts=True)
    assert headings.tolist() == [0, 90, 180, 270]
    assert 0.8 < counts[0] / 400 < 0.95


@pytest.mark.parametrize("speed", [1, 3, 5])
def test_speed_is_the_number_of_passes_in_a_tick(speed):
    runner, eater = room(), room()
    put(runner, x=65, fear=29, speed=speed)
    put(eater, speed=speed)
    eater.add(Crumb, x=60, y=40, amount=100)
    runner.step(), eater.step()
    assert (first(runner).x, eater.food_eaten) == (65 + speed, speed)


def test_it_feeds_until_the_crumb_is_gone():
    world = room()
    put(world)
    world.add(Crumb, x=60, y=40, amount=3)
    assert states(world, 4) == ["feed"] * 3 + ["move"]
    assert first(world).energy == pytest.approx(100 + 3 * BITE, abs=1)
    assert world.count(Crumb) == 0


def test_a_crowd_gets_no_more_than_a_crumb_holds():
    world = room()
    put(world, 10, speed=2)
    world.add(Crumb, x=60, y=40, amount=7)
    world.step()
    gains = (world.column(Silverfish, "energy") - 100) / BITE
    assert gains.round().sum() == world.food_eaten == 7


@pytest.mark.parametrize(
    ("values", "flashlight", "state"),
    [
        ({"fear": 20}, True, "move"),
        ({"fear": 9}, True, "feed"),
        ({"fear": 20, "daring": 50, "energy": 49}, True, "feed"),
        ({"fear": 20}, False, "feed"),
    ],
)
def test_it_leaves_food_near_the_light_unless_it_is_starving(values, flashlight, state):
    world = room(flashlight=flashlight)
    put(world, x=70, **values)
    world.add(Crumb, x=70, y=40)
    assert states(world, 1) == [state]


def test_the_scared_run_from_the_light_on_every_side():
    world = room()
    put(world, 4, x=[63, 57, 63, 57], y=[43, 43, 37, 37], fear=29)
    world.run(10)
    assert [abs(one.x - 60) + abs(one.y - 40) for one in world.agents(Silverfish)] == [16] * 4


def test_breeding_goes_on_in_the_light_and_gives_two_children_half_of_the_energy():
    world = room()
    world.shine(0, 0)
    put(world, fear=20, **FERTILE)
    assert states(world, 11) == ["move"] * 10 + ["breed"]
    nest = first(world).place
    world.shine(nest.x + 1, nest.y)
    assert states(world, BREEDING - 1) == ["breed"] * (BREEDING - 1)
    assert first(world).scared and first(world).place == nest
    energy = first(world).energy
    assert states(world, 1) == ["deliver"]
    parent, *children = world.agents(Silverfish)
    born = [(one.energy, one.state, one.age, one.generation, one.tag) for one in children]
    assert born == [(energy / 4, "move", 0, 1, parent.tag)] * 2
    assert parent.energy == pytest.approx(energy / 2, abs=0.2)
    assert states(world, 1) == ["move"]


@pytest.mark.parametrize("lack", [{"maturity": 100}, {"appetite": 201}])
def test_the_young_and_the_lean_do_not_breed(lack):
    world = room()
    put(world, **FERTILE | lack)
    assert set(states(world, 40)) == {"move"}


@pytest.mark.parametrize(("walks", "births"), [(False, 2), (True, 0)])
def test_an_own_behaviour_cannot_skip_the_wait_or_walk_while_it_breeds(walks, births):
    def eager(fish):
        fish.breed()
        fish.give_birth()
        fish.forward(walks)

    world = room(fish=eager)
    put(world, **FERTILE)
    world.run(10 + BREEDING + 5)
    assert world.births == births


def test_they_die_of_hunger_and_of_age_and_then_the_world_is_over():
    world = room()
    put(world, 2, energy=[1, 1000], lifespan=200, maturity=209)
    world.run(1000)
    assert (world.starved, world.died_old, world.tick, world.over) == (1, 1, 201, True)
    assert "201" in world.ending()
    assert world.legend() == [("", "1 starved")]


def test_a_click_stomps_what_is_under_the_sole_once_though_the_mouse_moves_on():
    world = room(fish=lambda fish: None)
    put(world, 4, x=[30, 30, 41, 90], y=[40, 51, 40, 40])
    world.stomp(30, 40)
    world.shine(90, 40)
    world.step()
    assert world.table(Silverfish).x.tolist() == [41, 90]
    assert (world.stomped, world.count(Splat), world.agents(Foot)[0].place) == (2, 2, (90, 40))
    put(world, x=30)
    world.step()
    assert world.stomped == 2


def test_the_foot_can_be_taken_over_and_handed_back_at_any_time():
    world = room(by_hand=False, silverfish=100)
    world.run(20)
    world.take_the_foot()
    stomped, light = world.stomped, (world.light_x, world.light_y)
    world.run(20)
    assert (world.stomped, world.agents(Foot)[0].place) == (stomped, light)
    world.give_it_back()
    world.run(30)
    assert world.stomped > stomped > 0


def test_the_light_shows_the_floor_round_the_pointer():
    world = room(darkness=1)
    world.shine(30, 40)
    world.step()
    picture = world.picture(120)
    assert min(picture.getpixel((42, 43))) > 120 > 30 > max(picture.getpixel((92, 43)))


@pytest.mark.parametrize(("food", "crumbs"), [(0, 0), (0.25, 50), (2, 400)])
def test_food_is_the_number_of_new_crumbs_in_a_tick(food, crumbs):
    world = room(food=food, fish=lambda fish: None)
    put(world)
    world.run(200)
    assert world.count(Crumb) == pytest.approx(crumbs, rel=0.3)


def test_genes_start_at_random_or_at_their_minimum():
    assert set(room(silverfish=9, genes="minimum").table(Silverfish).tag) == {
        "S<< L<< D<< E<< B<< T<<"
    }
    table = room(silverfish=5000).table(Silverfish)
    for name, (low, high, _) in GENES.items():
        assert (table[name].min(), table[name].max()) == (low, high)


@pytest.mark.parametrize(
    ("genes", "tag"),
    [({}, "Normal"), ({"speed": 5, "lifespan": 400}, "S>> L<"), ({"maturity": 130}, "T>")],
)
def test_tags(genes, tag):
    assert tag_of(species_of(**NORMAL | genes)) == tag


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.sets(st.integers(0, 130) | st.integers(0, SPECIES - 1), max_size=6))
def test_listed_species_have_different_names(listed):
    for traits in traits_of, gains_of:
        assert len({name_among(one, list(listed), traits) for one in listed}) == len(listed)


def test_the_legend_names_the_genes_that_have_moved_most():
    world = room()
    put(world, 2, speed=1, lifespan=800, daring=50, fear=15)
    assert world.legend()[2:4] == [
        ("", "Speed", "3.0", "1.0"),
        ("", "Lifespan", "600", "800"),
    ]
    assert world.agents(Silverfish)[0].species_name == "sluggish, long-lived"


def test_unlit_silverfish_stand_out_from_the_floor():
    world = room(flashlight=False)
    for number in range(7):
        put(world, 1, speed=1 + number % 5, fear=12 * (number // 5), x=5 + 10 * number, y=15)
    picture = np.asarray(world.picture(1200), float)
    for x in range(50, 750, 100):
        body, floor = picture[647:653, x - 3 : x + 3], picture[750, x]
        assert np.linalg.norm(body - floor, axis=2).max() > 70


def test_the_legend_lists_the_six_commonest_in_the_colours_of_the_picture():
    world = room(darkness=0)
    for number in range(8):
        put(world, number + 1, speed=1 + number % 5, fear=12 * (number // 5), x=10 + 14 * number)
    legend = [row for row in world.legend() if row[0]]
    assert [count for *_, count in legend] == [8, 7, 6, 5, 4, 3, 3]
    assert (legend[0][1], legend[6][1]) == ("Cautious", "2 other species")
    picture, palette = world.picture(1200), np.array([ImageColor.getrgb(one) for one in COLOURS])
    for (colour, *_), x in zip(legend, range(108, 10, -14), strict=True):
        gaps = np.linalg.norm(palette - picture.getpixel((10 * x, 400)), axis=1)
        assert COLOURS[gaps.argmin()] == colour


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.integers(0, 12), max_size=60), min_size=2, max_size=5))
def test_the_commonest_have_colours_of_their_own_and_keep_them(generations):
    census = Census()
    for species in generations:
        before = dict(census.colours)
        counts = census.take(np.array(species, int))
        listed = [counts[one] for one in census.colours]
        assert listed == sorted(counts[counts > 0], reverse=True)[:6]
        assert len(set(census.colours.values())) == len(listed)
        assert all(before.get(one, colour) == colour for one, colour in census.colours.items())


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: room(genes="least"), '"random" or "minimum"'),
        (lambda: room(mutation=2), "from 0 to 1"),
        (lambda: put(room(), speed=6), "`speed` must be a whole number from 1 to 5"),
        (lambda: put(room(), fear=1.5), "`fear` must be a whole number from 0 to 29"),
        (lambda: put(room(), count=-1), "`count` must be"),
        (lambda: room(silverfish=10**9), "from 0 to 100,000,000"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()


@pytest.mark.parametrize("start", ["spread", "middle"])
def test_mutation_alone_has_no_drift(start):
    """The means stay put, and in the end no value is commoner than another, even at the bounds."""
    world = Lineages(seed=100, threads=1, lineages=20_000, start=start)
    world.compile()
    world.run(100)
    assert (world.history[MEANS] - 50).abs().max(axis=None) < 1.1  # 4.4 standard errors
    for name in "speed", "fear":
        low, high, _ = GENES[name]
        counts = np.bincount(world.column(Lineage, name).astype(int) - low)
        assert counts == pytest.approx([20_000 / (high - low + 1)] * (high - low + 1), rel=0.15)


def test_the_papers_formula_would_drift():
    world = Lineages(seed=100, compiled=False, lineages=4000, start="middle", literal=True)
    world.step()
    assert world.latest["speed %"] < 40  # 37.5 is expected, with a standard error of 0.45
    assert world.latest["fear %"] == pytest.approx(41.8, abs=2)


@pytest.mark.parametrize("rate", [0, 0.1, 0.6])
def test_the_mutation_rate_is_the_share_of_genes_that_change(rate):
    world = room(mutation=rate)
    put(world, 150, **FERTILE)
    world.run(11 + BREEDING)
    children = world.table(Silverfish).query("generation == 1")
    assert len(children) == 300
    assert (children.lifespan != NORMAL["lifespan"]).mean() == pytest.approx(rate, rel=0.4)
    assert (children.species == species_of(*(children[name] for name in GENES))).all()


def test_it_runs_compiled_with_the_same_bits():
    fast = antsim.scenario("silverfish", seed=5, threads=1, silverfish=100)
    slow = fast.restarted(compiled=False)
    assert fast.engine.all_compiled
    fast.run(250), slow.run(250)
    assert fast.births > 100 and fast.stomped > 10
    assert fast.table(Silverfish).equals(slow.table(Silverfish))
    assert fast.history.equals(slow.history)


def test_the_foot_breeds_faster_and_less_daring_silverfish():
    def mean_genes(stomping):
        worlds = (evolved(seed, 3000, stomping=stomping) for seed in range(100, 105))
        return np.array([[one.latest[name] for name in ("speed %", "daring %")] for one in worlds])

    hunted, safe = mean_genes(0.5), mean_genes(0)
    assert hunted[:, 0].min() > safe[:, 0].max()
    assert hunted[:, 1].mean() < safe[:, 1].mean() - 10


def test_a_boom_passes_60_000_and_collapses():
    world = Boom(seed=100, threads=1)
    world.compile()
    while world.count(Silverfish) <= 60_000:
        assert world.tick < 500
        world.run(10)
    listed = [row[2] for row in world.legend() if row[0]]
    assert sum(listed) == world.count(Silverfish)
    world.run(400)
    assert world.count(Silverfish) < 5000
    assert world.count(Silverfish) == 16 + world.births - world.starved - world.died_old


@pytest.mark.parametrize("role", ["fish", "foot"])
def test_a_list_of_behaviours_is_refused(role):
    with pytest.raises(TypeError, match=f"`{role}` takes one behaviour"):
        DarkRoom(**{role: [lambda agent: None, lambda agent: agent.forward()]})
