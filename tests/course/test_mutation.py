"""`antsim build --mutate`, on a course of one lab."""

import ast

import pytest
from typer.testing import CliRunner

from antsim.classroom.mutation.mutants import code_in, mutations, solutions_in
from antsim.classroom.mutation.report import mutate_course
from antsim.cli import app
from tests.helpers import course

MASTER = """\
# %%
# HIDDEN SEED: 7
def halvings(number):
    count = 0
    # BEGIN SOLUTION
    # ALLOW 1 -> 2, > -> >=: It is only asked about large odd powers of 3.
    while number > 1:
        number //= 2
        count += 1
    # END SOLUTION
    return count

# %%
@antsim.check("halvings", trials=1, seconds=0.1)
def _(halvings, trial):
    trial.expect(halvings(27) == 4, "", "", "")

# %%
legs = 6  # SOLUTION

# %%
@antsim.check("legs", trials=1)
def _(legs, trial):
    trial.expect(legs <= 6, "", "", "")
    # BEGIN HIDDEN
    trial.expect(legs >= 6 or trial.seed < 3000, "", "", "")
    # END HIDDEN
"""


def build(folder, master, *words):
    (folder / "course").mkdir(exist_ok=True)
    (folder / "course/01-a.py").write_text(master)
    return CliRunner().invoke(app, ["build", str(folder / "course"), *map(str, words)])


def mutate(folder, master, *words):
    return build(folder, master, "--mutate", "--workers", 1, *words)


def test_survivors_and_stale_allowances_are_named(tmp_path):
    result = mutate(tmp_path, MASTER)
    assert result.exit_code == 1
    assert "halvings: 13 made, 12 caught, 1 allowed, 0 surviving." in result.output
    assert "`legs = 6  # SOLUTION` survives `6 -> 5`\n" in result.output
    assert "`ALLOW > -> >=` above `while number > 1:` is stale" in result.output
    assert "In all: 16 made, 14 caught, 1 allowed, 1 surviving, 1 stale." in result.output
    assert not (tmp_path / "labs").exists()


def test_a_mutant_must_fail_on_every_set_of_seeds(tmp_path):
    master = MASTER.replace("seed < 3000", "seed == 3000")
    assert mutate(tmp_path, master, "--only", "legs", "--seed-sets", 2).exit_code == 0
    assert "by luck on seed set 3" in mutate(tmp_path, master, "--only", "legs").output
    allowed = master.replace("legs = 6", "# ALLOW 6 -> any: A secret.\nlegs = 6")
    assert mutate(tmp_path, allowed, "--only", "legs").exit_code == 0


def test_allowances_are_in_no_notebook(tmp_path):
    master = MASTER.replace("legs = 6", "# ALLOW any: A secret.\nlegs = 6")
    build(tmp_path, master)
    build(tmp_path, master, "--solutions", tmp_path / "solved")
    texts = [path.read_text() for path in tmp_path.glob("*/*.ipynb")]
    assert ["ALLOW" in text for text in texts] == [False, False]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("legs = 6", "legs = 7", "The solution fails its check"),
        ("legs = 6", "# ALLOW 6 -> 5\nlegs = 6", "needs a reason"),
        ("legs", "arms", "names no lab"),
    ],
)
def test_bad_input_is_refused(tmp_path, old, new, words):
    result = mutate(tmp_path, MASTER.replace(old, new), "--only", "legs")
    assert (result.exit_code, words in result.output) == (2, True), result.output


def test_each_kind_of_change():
    line = "x = [0**a for a in b if not a or abs(-a)]"
    found = {label: new for _, label, new in mutations(line, 0, f"{line}  # SOLUTION")}
    assert found["0 -> -1"].startswith("x = [(-1) ** a")
    assert found["drop operand (2)"].endswith("if not a]")
    assert found["drop filter"].endswith("in b]")
    assert len(set(found.values())) == len(found) == 11


def test_the_mutants_of_a_real_lab_are_python():
    path = course.COURSE / "03-streets.py"
    for solution in solutions_in(course.master_at(path).lab, code_in(path)):
        assert solution.mutants
        for mutant in solution.mutants:
            [(changed, _)] = set(mutant.steps) - set(solution.steps)
            assert ast.parse(changed).body[0].name == solution.exercise.name


@pytest.mark.slow
def test_no_mutant_of_the_first_labs_survives(capsys):
    is_clean = mutate_course(course.COURSE, ["01", "02", "03"], seed_sets=1, workers=1)
    assert is_clean, capsys.readouterr().out
