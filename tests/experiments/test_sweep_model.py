"""A sweep runs the model that this process has, and no run leaves anything to the next."""

import functools
import importlib
import sys
import threading

import pytest

from antsim import Agent, Ant, World, parameter
from antsim.experiments import pickling, sweep
from antsim.models.ants import behaviours
from antsim.models.sandkings import god
from antsim.support.originals import ORIGINALS

FILES = {
    "dials.py": """
LEVEL = 1
def bump(seen=[]):
    global LEVEL
    seen.append(1)
    LEVEL += len(seen)
def level():
    return LEVEL
""",
    "kit/__init__.py": "",
    "kit/dials.py": "LEVEL = 1\nimport kit.reader",
    "kit/reader.py": "import kit.dials\ndef level():\n from .dials import LEVEL\n return LEVEL",
    "folder/dials.py": "LEVEL = 1",
    "unseen.py": "CALLS = []",
    "site-packages/lessons/__init__.py": "from antsim import Agent\nfrom lessons import dials",
    "site-packages/lessons/dials.py": "LEVEL = 1",
    "locked.py": "import threading\nLOCK = threading.Lock()",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    yield tmp_path
    for name in list(sys.modules):
        if name.partition(".")[0] in ("dials", "kit", "folder", "unseen", "lessons", "locked"):
            del sys.modules[name]


class Probe(World):
    kinds, size = (Agent,), 10
    read = parameter(None)

    def setup(self):
        self.found = self.read()

    def measures(self):
        return {"found": self.found}


def found_by(readers, workers):
    table = sweep(Probe, {"read": readers}, seeds=2, ticks=0, workers=workers)
    assert table["error"].isna().all(), table["error"].dropna().iloc[0]
    return table.groupby("read", sort=False)["found"].agg(list).to_dict()


def imported_inside():
    import dials

    dials.bump()
    return dials.LEVEL


def relative_import():
    from kit import reader

    return reader.level()


def from_a_plain_folder():
    import folder.dials

    return folder.dials.LEVEL


def from_an_installed_course():
    from lessons.dials import LEVEL

    return LEVEL


def first_imported_by_a_run():
    import unseen

    unseen.CALLS.append(1)
    return len(unseen.CALLS)


def changing_built_in_models():
    Ant.speed += 1
    god.ENEMY_ODDS["snake"] += 1
    return Ant.speed + god.ENEMY_ODDS["snake"]


@pytest.mark.parametrize("workers", [1, 2])
def test_every_run_starts_from_the_model_as_it_is_here(workers, folder, monkeypatch):
    for name in "dials", "kit.dials", "folder.dials", "lessons.dials":
        importlib.import_module(name).LEVEL = 7
    dials, calls = sys.modules["dials"], []
    (folder / "dials.py").write_text("LEVEL = 1000")

    def set_from_outside():
        dials.LEVEL += 10
        return dials.level()

    @functools.wraps(behaviours.follow)
    def follow():
        calls.append(1)
        return len(calls)

    monkeypatch.setattr(behaviours, "follow", follow)
    monkeypatch.setattr(behaviours, "HUNGRY", 7)
    monkeypatch.setattr(Agent, "mood", 7, raising=False)
    monkeypatch.setitem(god.FOOD_ODDS, "pizza", 7)
    monkeypatch.delattr(behaviours, "HURT")
    changes = ORIGINALS.changes()
    expected = {
        imported_inside: 8,
        set_from_outside: 17,
        relative_import: 7,
        from_a_plain_folder: 7,
        from_an_installed_course: 7,
        first_imported_by_a_run: 1,
        changing_built_in_models: Ant.speed + god.ENEMY_ODDS["snake"] + 2,
        lambda: importlib.import_module("dials").LEVEL: 7,
        lambda: behaviours.follow(): 1,
        lambda: behaviours.HUNGRY: 7,
        lambda: Ant.mood: 7,
        lambda: god.FOOD_ODDS["pizza"]: 7,
        lambda: hasattr(behaviours, "HURT"): 0,
    }
    found = found_by(dict(enumerate(expected)), workers)
    assert list(found.values()) == [[value, value] for value in expected.values()]
    assert sys.modules["dials"] is dials and dials.LEVEL == 7 and calls == []
    assert ORIGINALS.changes() == changes


def test_a_module_with_a_computed_name_is_refused_by_name(folder):
    dials = importlib.import_module("dials")
    table = sweep(
        Probe, read=lambda: importlib.import_module("DIALS".lower()).LEVEL, seeds=1, workers=1
    )
    assert "Write `import dials`" in table["error"][0]
    assert sys.modules["dials"] is dials


def test_a_value_that_cannot_travel_is_named(folder, monkeypatch):
    def read():
        import locked

        return locked

    with pytest.raises(TypeError, match=r"`locked\.LOCK`"):
        sweep(Probe, read=read)
    monkeypatch.setattr(behaviours, "HUNGRY", threading.Lock())
    with pytest.raises(TypeError, match=r"behaviours\.HUNGRY`"):
        sweep("street")


def test_a_worker_with_another_antsim_refuses_and_names_the_module(monkeypatch):
    task = pickling.pickle_task(abs)
    monkeypatch.setitem(pickling.SOURCES, behaviours.__name__, "edited")
    with pytest.raises(RuntimeError, match=r"ants\.behaviours` is not the one"):
        pickling.unpickle_task(task)
