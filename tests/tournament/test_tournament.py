"""Swiss rounds and ratings on made-up results, and then the whole command."""

import csv
import random
import statistics
from collections import Counter

import pytest
from PIL import Image
from typer.testing import CliRunner

from antsim.classroom.grading.programs import needed
from antsim.classroom.grading.statements import statements_of
from antsim.classroom.platforms.submissions import Submission, Upload
from antsim.classroom.sandbox.bubblewrap import Isolation
from antsim.classroom.sandbox.limits import OverLimit
from antsim.cli import app
from antsim.tournament import sandbox_calls
from antsim.tournament.commands import hold_tournament
from antsim.tournament.contest import Contest
from antsim.tournament.entries import Entry
from antsim.tournament.matches import Match
from antsim.tournament.ratings import ratings
from antsim.tournament.teams import Team, players_among, teams_in, without_play
from tests.helpers import course
from tests.helpers.entries import LAB, build_lab, colony_code, hand_in, sparring_code

TAG = "<img src=x>=1"


def higher_wins(pairings, seeds, name):
    sides = [(seed, swapped) for seed in seeds for swapped in (False, True)]
    return [[Match(*side, pairing) for side in sides] for pairing in pairings]


@pytest.mark.parametrize("players", [2, 3, 4, 5, 7, 12, 40, 41])
def test_everyone_plays_twenty_matches_and_the_best_wins(players):
    contest = Contest(players, "luck", higher_wins)
    assert min(len(one.matches) for one in contest.standings) >= 20
    assert contest.standings[0].player == contest.final.players[0] == players - 1
    assert max(Counter(frozenset(one.players) for one in contest.meetings).values()) == 1
    byes = [player for player in contest.rested if player is not None]
    assert len(set(byes)) == len(byes) == contest.rounds * (players % 2)


def test_the_final_settles_the_first_two_places():
    def upset(pairings, seeds, name):
        turned = [pairing[::-1] for pairing in pairings]
        return higher_wins(turned if name == "Final" else pairings, seeds, name)

    contest = Contest(4, "luck", upset)
    assert [one.player for one in contest.standings] == [2, 3, 1, 0]
    assert contest.final.points == 20 and contest.highlight().points == 1


def test_the_margins_hold_the_true_ratings():
    true, held, widest = [700 + 600 * number / 39 for number in range(40)], [], []
    for rng in map(random.Random, range(10)):
        pairs = [rng.sample(range(40), 2) for _ in range(400)]
        odds = {(a, b): 1 / (1 + 10 ** ((true[b] - true[a]) / 400)) for a, b in pairs}
        found = ratings(40, [(a, b, rng.random() < odds[a, b]) for a, b in pairs])
        held += [abs(one.value - real) < one.margin for one, real in zip(found, true, strict=True)]
        widest.append(max(one.margin for one in found))
    assert statistics.fmean(held) >= 35 / 40
    assert statistics.median(widest) < 400  # an unbeaten player's is wider


def test_a_team_is_entered_once(tmp_path):
    hand_in(tmp_path / "a.ipynb", *colony_code("pass"))
    uploads = (Upload("a.ipynb", (tmp_path / "a.ipynb").read_bytes()),)
    handed = [Submission(name, team="Group 1", uploads=uploads) for name in ("a", "b")]
    lab = course.master_at(LAB).lab
    group, missing = teams_in([*handed, Submission("c")], lab, [lab])
    assert group.members == ("a", "b") and group.programs and "No notebook" in missing.reason


def test_a_notebooks_own_matches_are_not_played_again():
    cells = colony_code("self.turn(TURNS[1])", before="TURNS = [1]\nTURNS.append(2)")
    cells += [
        "def score(): return spar(Ours)",
        "print(score())",
        "w = antsim.scenario('arena', ant=Ours)",
    ]
    program = needed("final_project", statements_of([*cells, "w.run(9)"]), thorough=True)
    whole, kept = ("".join(one.source for one in some) for some in (program, without_play(program)))
    assert "score()" in whole and "w.run" in whole
    assert "append" in kept and "score" not in kept and "w.run" not in kept and "arena" not in kept


def test_namesakes_are_told_apart():
    teams = [Team((who,), entry=Entry(who, ()), name="Ants") for who in "ab"]
    assert [team.name for team in players_among(teams)] == ["Ants (a)", "Ants (b)"]


def test_a_meeting_that_breaks_down_costs_only_the_entry_at_fault(monkeypatch):
    good, bad = Entry("good", ()), Entry("bad", ())

    def call(isolation, task, arguments, *_):
        if "bad" in str(arguments) or ("odd" in str(arguments) and "good" in str(arguments)):
            raise OverLimit("It crashed.")
        return [[{"seed": 1, "swapped": False, "crumbs": [2, 1]}]]

    monkeypatch.setattr(sandbox_calls, "call", call)
    fine, broken = sandbox_calls.play(Isolation(is_on=False), [1], {}, [(good, good), (bad, good)])
    assert fine[0].points == 1 and [match.points for match in broken] == [0, 0]
    with pytest.raises(RuntimeError, match="neither entry does alone"):
        sandbox_calls.play(Isolation(is_on=False), [1], {}, [(good, Entry("odd", ()))])


def test_old_entries_are_forgotten_once_there_are_many(monkeypatch, tmp_path):
    monkeypatch.setattr(sandbox_calls, "arena_caches", lambda isolation: (tmp_path,))
    monkeypatch.setattr(sandbox_calls, "MOST_CACHE_BYTES", 10)
    for size, is_kept in (10, True), (11, False):
        (tmp_path / "code").write_bytes(bytes(size))
        sandbox_calls.prepare(Isolation())
        assert tmp_path.is_dir() and (tmp_path / "code").exists() == is_kept


def table(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@pytest.mark.slow
def test_a_whole_tournament(tmp_path):
    """Matches are cut short. benchmarks/tournament.py plays whole ones, and on Dask."""
    handed, out, proof = tmp_path / "in", tmp_path / "out", tmp_path / "touched"
    meddling = "import antsim\nantsim.Ant.speed = antsim.Hill._receive = 0\n"
    meddling += f"open({str(proof)!r}, 'w')"
    for student in "ada", "bo":
        hand_in(handed / student / "12.ipynb", sparring_code("drifters", TAG))
    hand_in(handed / "cy/12.ipynb", *colony_code("1 / self.age", team="=Zero"), meddling)
    hand_in(handed / "di/12.ipynb", *colony_code("self.deposit('trail')"))
    hand_in(handed / "ed/12.ipynb", "import antsim", "class final_project(antsim.World): pass")
    isolated = not Isolation().problem()
    labs = build_lab(tmp_path / "labs")
    hold_tournament(handed, out, labs=labs, isolated=isolated, workers=1, time_limit=10, ants=10)
    assert not (isolated and proof.exists())

    winner, loser, rejected, world = table(out / "leaderboard.csv")
    assert (winner["team"], winner["members"], winner["won"]) == (TAG, "ada, bo", "20")
    assert (loser["team"], loser["forfeits"]) == ("'=Zero", "20")
    assert "ZeroDivisionError" in loser["note"] and "uses `mark`" in rejected["note"]
    assert "Its project is" in world["note"]
    played = table(out / "matches.csv")
    assert len(played) == 40 and Counter(one["blue"] for one in played)[TAG] == 20
    for page in "leaderboard", "final", "certificate":
        text = (out / f"{page}.html").read_text("utf-8")
        assert "&lt;img src=x&gt;" in text and TAG not in text
    assert "one cent" in text
    with Image.open(out / "final.gif") as clip:
        assert clip.width == 720


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--out", "in/results"], "cannot lie in"),
        (["--labs", "in"], "No lab in"),
        (["--workers", "2", "--cluster", "unused"], "not both"),
        (["--labs", "labs", "--no-sandbox", "--workers", "1"], "needs two entries"),
    ],
)
def test_bad_input_is_refused(options, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    build_lab(tmp_path / "labs")
    hand_in(tmp_path / "in/ada.ipynb", "x = 1")
    result = CliRunner().invoke(app, ["tournament", "in", *options])
    assert result.exit_code == 2 and words in result.output
