"""The code in the README and the docs runs, their commands parse, and their links lead there."""

import re
import runpy
import shlex

import pytest
import typer

from antsim import World, modelling
from antsim.classroom.notebooks.masters import read_master
from antsim.cli import app
from antsim.engine.world import SCENARIOS
from tests.helpers.docs import PAGES, ROOT, SHORTER, blocks, prose, run_examples
from tests.helpers.stories import with_stories

GUIDES = sorted(ROOT.glob("course/**/*.md"))
PROMISE_TO_COMPILE = {"README.md", "reference.md", "own-world.md"}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if page.name in PROMISE_TO_COMPILE:
        monkeypatch.setattr(World, "show", lambda world, beside=None, overlay=(): world.run(500))
        world = run_examples(page, tmp_path)["world"]
        assert world.engine.all_compiled
        assert world.latest.get("delivered") or (world.latest["sheep"] and world.latest["wolf"])
    else:
        monkeypatch.setattr(World, "show", lambda world, beside=None, overlay=(): world.step())
        names = run_examples(page, tmp_path, SHORTER)
        tables = [one for one in names.values() if "error" in getattr(one, "columns", ())]
        assert tables or any(one.tick for one in names.values() if isinstance(one, World))
        assert all(table.error.isna().all() for table in tables)


def test_the_only_other_python_is_a_master_that_passes_its_own_check(tmp_path, capsys):
    others = [code for page in PAGES for code in blocks(page, "") + blocks(page, "py")]
    [master] = [code for code in others if re.search(r"^(import|from|def|class) ", code, re.M)]
    path = tmp_path / "01-example.py"
    path.write_text(master, encoding="utf-8")
    [exercise] = read_master(path).lab.exercises
    runpy.run_path(str(path))
    assert f"`{exercise.name}` passed" in capsys.readouterr().out


def command_lines(page):
    """From blocks and from the text. The brackets round what is optional are left out."""
    lines = "".join(blocks(page, "")).splitlines() + re.findall(r"`([^`]+)`", prose(page))
    for line in lines:
        if found := re.match(r"(?:\w+=\S+ )?(?:uv run |\S*/)?antsim (\w.*)", line):
            yield shlex.split(re.sub(r"[][]", "", found[1]), comments=True)


def test_every_command_line_parses():
    commands = typer.main.get_command(app).commands
    lines = [line for page in PAGES + GUIDES for line in command_lines(page)]
    assert {name for name, *_ in lines} == set(commands)
    for name, *arguments in lines:
        command = commands[name]
        # Only the parser, since the files that a line names do not exist.
        values, left_over, _ = command.make_parser(typer.Context(command)).parse_args(arguments[:])
        assert not left_over, (name, arguments)
        scenario = values.get("scenario")
        if isinstance(scenario, str) and not scenario.isupper():
            assert scenario in SCENARIOS


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_within_the_project_leads_somewhere():
    links = [
        (page, *link.partition("#")[::2])
        for page in PAGES + GUIDES
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))
    ]
    for module in ROOT.glob("antsim/**/*.py"):
        named = re.findall(r"docs/[\w/-]+\.md", module.read_text("utf-8"))
        links += [(module, ROOT / name, "") for name in named]
    assert len(links) > 100
    for origin, path, anchor in links:
        target = origin.parent / path if path else origin
        assert target.exists(), f"{origin.name} links to {path}"
        assert not anchor or anchor in anchors(target), f"{origin.name} links to {path}#{anchor}"


def test_the_index_leads_to_every_page():
    index = ROOT / "docs/README.md"
    linked = {index.parent / path for path in re.findall(r"\]\(([^)#]+)", prose(index))}
    assert set(PAGES) - linked == {ROOT / "README.md", index}


def test_every_helper_for_worlds_is_described():
    named = re.findall(r"`(\w+)", prose(ROOT / "docs/modellers/own-world.md"))
    assert set(modelling.__all__) <= set(named)


def test_the_manual_says_what_the_worlds_say():
    texts = {page.name: page.read_text("utf-8") for page in PAGES}
    stale = [name for name, text in texts.items() if with_stories(text) != text]
    assert not stale, "Run `python -m tests.helpers.stories`."
