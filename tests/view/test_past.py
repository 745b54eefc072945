"""New code reaches every view, looking at the past loses nothing, and Undo brings a run back."""

import linecache
import random
import re
from html import unescape

import pytest

import antsim
from antsim.debugging import timeline as timeline_module
from antsim.debugging.cell_edits import CellCode
from antsim.debugging.inspection import Inspection
from antsim.engine.world import simulation_of
from antsim.view.live.inspector import inspector_html
from antsim.view.playback.runs import MOST_RUNS
from tests.helpers.views import connected, frames
from tests.helpers.worlds import staged, state_of

pytestmark = pytest.mark.usefixtures("unhurried")

WALK = """
def walk(ant):
    steer(ant)
    ant.forward({})
"""
STEER = """
def steer(ant):
    ant.turn(ANGLE + {})
"""
COUNTER = """
class Counter(antsim.Ant):
    {}: int = 0
    def step(self):
        self.forward({})
"""


@pytest.fixture(autouse=True)
def few_checkpoints(monkeypatch):
    """Whatever the machine's speed, most ticks are reached by replaying."""
    monkeypatch.setattr(timeline_module, "SAVING_SHARE", 1e-9)


class Cells(dict):
    """A notebook's variables."""

    def __init__(self, *sources):
        super().__init__(antsim=antsim, __name__="__main__")
        self.run("".join(sources))

    def run(self, source, *views):
        before, file = dict(self), f"<cell {hash(source)}>"
        linecache.cache[file] = len(source), None, source.splitlines(True), file
        exec(compile(source, file, "exec"), self)
        fresh = {k: one for k, one in self.items() if callable(one) and one is not before.get(k)}
        for view in views:
            view.replacer.after_cell(fresh)


@pytest.fixture
def cells():
    return Cells("ANGLE = 5", STEER.format(1), WALK.format(1))


def steps(view, count):
    for _ in range(count):
        view.player.step()


def go_to(view, tick):
    view.player.seek(tick)
    view.player.play_frame()


def glance(view):
    return [
        (world.seed, world.evaporation, *(world.column(antsim.Ant, n).tobytes() for n in "xy"))
        for world in view.player.worlds
    ]


def inspect_an_ant(view):
    ant = view.player.world.agents(antsim.Ant)[0]
    store = simulation_of(view.player.world).state.kinds[antsim.Ant].store
    view.player.select(Inspection(view.player.world, store, ant.id))


def actions(view):
    did = re.search("antsim-did'>(.*?)</div>", inspector_html(view.player.lockstep.inspection))
    return re.findall("<code>(.*?)</code>", unescape(did[1]))


@pytest.mark.parametrize("compiled", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_past_shows_the_code_that_ran_then_and_plays_on_into_the_new(
    open_view, cells, compiled
):
    view = open_view(world := staged(cells["walk"], ants=2, compiled=compiled))
    for source in WALK.format(0.5), STEER.format(2), "ANGLE = 50", "":
        assert world.engine.all_compiled == compiled
        steps(view, 5)
        cells.run(source, view)
    at_end = state_of(world)
    go_to(view, 3)
    assert "Up to tick 15, this run repeats the earlier code" in view.player.notice
    inspect_an_ant(view)
    seen = [actions(view)]
    for _ in range(3):
        steps(view, 5)
        seen.append(actions(view))
        assert (cells["ANGLE"], world.ant) == (50, cells["walk"])
    assert seen == [
        ["turn(6)", "forward(1)"],
        *([f"turn({n})", "forward(0.5)"] for n in (6, 7, 52)),
    ]
    steps(view, 2)
    assert (state_of(world), view.player.undo_label) == (at_end, "")


def test_a_table_that_was_changed_in_place_leaves_its_past_for_looking_only(open_view):
    cells = Cells("TURNS = [5]\ndef walk(ant):\n    ant.turn(TURNS[0])")
    view = open_view(staged(cells["walk"], ants=1))
    steps(view, 5)
    cells.run("TURNS[0] = 9", view)
    steps(view, 5)
    go_to(view, 1)
    inspect_an_ant(view)
    assert "`TURNS` has been changed" in view.player.notice
    assert "Press Step" not in inspector_html(view.player.lockstep.inspection)
    steps(view, 1)
    assert view.player.lockstep.span == (0, 11)


@pytest.mark.parametrize(
    "seed", [0, 1, 2, *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 10))]
)
def test_no_sequence_of_actions_loses_a_run(open_view, cells, seed):
    """Looking changes nothing. After anything else, the run is still there or one Undo away."""
    rng, left = random.Random(seed), staged(cells["walk"], ants=2, size=30)
    view = open_view(left, *[left.restarted(evaporation=0.2)][: seed % 2])
    player, sources = view.player, {WALK: WALK.format(1), STEER: STEER.format(1)}

    def define(template):
        sources[template] = template.format(rng.random())
        cells.run(sources[template], view)

    def from_a_cell():
        player.worlds[-1].add(antsim.Ant)
        cells.run("", view)

    def play():
        player.play()
        player.speed = 3
        player.play_frame()

    def whole_run():
        now = player.tick
        go_to(view, 0)
        run = [glance(view)]
        for _ in range(player.lockstep.span[1]):
            player.step()
            run.append(glance(view))
        go_to(view, now)
        assert not (player.error or player.lockstep.only_looking)
        return run

    looks = [
        lambda: go_to(view, rng.randint(0, player.lockstep.span[1])),
        lambda: inspect_an_ant(view),
        lambda: cells.run(rng.choice([*sources.values(), "1 + 1"]), view) if is_newest() else None,
        player.step,
        play,
    ]
    changes = [
        lambda: define(WALK),
        lambda: define(STEER),
        lambda: cells.run(f"ANGLE = {rng.random()}", view),
        lambda: player.edit(lambda world, to=rng.random(): setattr(world, "evaporation", to)),  # noqa: B008
        lambda: player.edit(lambda world: world.drop_food(5, 5)),
        from_a_cell,
        lambda: view.replacer.reset(rng.choice([None, 7])),
        lambda: view.replacer.pick("first-ant"),
    ]

    def is_newest():
        return not any(one.earlier_code_until for one in player.lockstep.timelines)

    for _ in range(5):
        steps(view, 3)
        run = whole_run()
        for look in looks[0], *rng.choices(looks, k=3):
            look()
            assert player.tick >= len(run) or glance(view) == run[player.tick]
        longer = whole_run()
        assert longer[: len(run)] == run
        label = player.earlier_runs[-1:]
        rng.choice(changes)()
        if label == player.earlier_runs[-1:]:
            assert whole_run()[: len(longer) - 1] == longer[:-1]
            continue
        steps(view, 2)
        after = whole_run()
        view.replacer.undo()
        assert whole_run() == longer
        if rng.random() < 0.5 and len(player.earlier_runs) < MOST_RUNS:
            for _ in player.earlier_runs[:]:
                view.replacer.undo()
            assert whole_run() == after


def test_undo_brings_back_the_history_and_goes_on_with_the_newest_code(open_view, cells):
    view = connected(open_view(world := staged(cells["walk"], ants=1)))
    steps(view, 6)
    before = state_of(world)
    view.replacer.reset(seed=9)
    assert (view.player.world.seed, view.player.tick) == (9, 0)
    assert view.player.undo_label == "Back to street, seed 1, at tick 6"
    cells.run(WALK.format(0.25), view)
    view.replacer.undo()
    frames(view)
    assert view.player.world is world and state_of(world) == before
    inspect_an_ant(view)
    steps(view, 1)
    assert actions(view)[-1] == "forward(0.25)"


def test_a_restart_for_new_attributes_can_be_undone_and_reset_has_them(open_view):
    cells = Cells(COUNTER.format("steps", 1))
    view = open_view(staged(cells["Counter"], ants=1))
    steps(view, 4)
    cells.run(COUNTER.format("mood", 1), view)
    assert view.player.tick == 0
    view.replacer.undo()
    assert view.player.tick == 4 and "does not fit" in view.player.notice
    view.replacer.reset()
    assert view.player.world.agents(cells["Counter"])[0].mood == 0


def test_only_a_few_earlier_runs_are_kept(open_view, cells, monkeypatch):
    view = open_view(first := staged(cells["walk"]))
    for seed in range(2, MOST_RUNS + 3):
        view.replacer.reset(seed)
    assert len(view.player.earlier_runs) == MOST_RUNS
    assert not isinstance(simulation_of(first).state.observer, timeline_module.Timeline)
    monkeypatch.setattr("antsim.view.playback.runs.MOST_BYTES", 10)
    view.replacer.reset(1)
    assert len(view.player.earlier_runs) == 1


@pytest.mark.parametrize("log", ["pass", "LOG.append(1)"])
def test_fixing_a_helper_takes_the_error_away(open_view, log):
    cells = Cells(f"LOG = []\ndef walk(ant):\n    {log}\n    ant.age and steer(ant)")
    view = open_view(staged(cells["walk"], ants=1))
    steps(view, 2)
    cells.run("1 + 1", view)
    assert "steer" in view.player.error
    cells.run("def steer(ant): ant.turn(1)", view)
    assert (view.player.error, view.player.playing) == ("", True)


def test_a_fix_reaches_two_views_of_one_world(open_view):
    cells = Cells("def walk(ant): 1 / 0")
    world = staged(cells["walk"], ants=1)
    views = open_view(world), open_view(world)
    for view in views:
        steps(view, 1)
        assert "ZeroDivisionError" in view.player.error
    cells.run("def walk(ant): ant.forward()", *views)
    assert [view.player.error for view in views] == ["", ""]


def test_twins_keep_their_difference_in_another_scenario_or_say_so(open_view):
    left = antsim.scenario("street", seed=1, ants=3, compiled=False)
    view = open_view(left, left.restarted(evaporation=0.2, seed=4))
    player = view.player
    player.restart("first-ant", seed=10)
    assert [(one.evaporation, one.seed) for one in player.worlds] == [(0.01, 10), (0.2, 13)]
    player.restart("life")
    assert "differed in `evaporation`, which life cannot keep" in player.notice
    player.restart("first-ant")
    assert [one.evaporation for one in player.worlds] == [0.01, 0.2]


CELL = """import antsim
ANTS, TURN = 5, 0
STRIDE = 1
def veer(ant): ant.turn(15)
def walk(ant): veer(ant); ant.forward(STRIDE)
def decorate(world): world.drop_food(1, 1)
world = antsim.scenario("street", ant=walk, ants=ANTS, piles=PILES)
decorate(world)
world.show()"""


@pytest.mark.parametrize(
    ("old", "new", "piles", "goes_on"),
    [
        ("veer(ant);", "", 1, True),
        ("15", "20", 1, True),
        ("STRIDE = 1", "import math\nSTRIDE = 2", 1, True),
        ("", "", 1, False),
        ("= 5", "= 6", 1, False),
        ("street", "standard", 1, False),
        ("(1, 1)", "(2, 2)", 1, False),
        ("15", "20", 2, False),
    ],
)
def test_only_an_edit_of_the_behaviour_lets_a_cells_world_go_on(old, new, piles, goes_on):
    before = CellCode(CELL, ["walk"], {"PILES": 1})
    after = CellCode(CELL.replace(old, new), ["walk"], {"PILES": piles})
    assert after.only_edits_behaviour_of(before) == goes_on
