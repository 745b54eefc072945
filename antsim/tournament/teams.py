"""From what was handed in to the teams that play, and the reason for each one that does not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from antsim.classroom.labs import Lab
from antsim.grading.limits import OverLimit
from antsim.grading.notebooks import code_of
from antsim.grading.programs import Program, programs_for
from antsim.grading.rows import row_for
from antsim.grading.sandbox import Sandbox
from antsim.grading.statements import statements_of
from antsim.grading.submissions import Submission
from antsim.tournament import rooms
from antsim.tournament.entries import NAME, Entry, Foul

REDUCING = 30  # seconds for the statements that an entry depends on


@dataclass(frozen=True)
class Team:
    members: tuple[str, ...]
    programs: tuple[Program, ...] = ()
    entry: Entry | None = None
    name: str = ""
    motto: str = ""
    reason: str = ""  # why it does not play
    built_a_world: bool = False


def teams_in(submissions: Sequence[Submission], lab: Lab, course: Sequence[Lab]) -> list[Team]:
    """A team's upload reaches each of its members, and counts once."""
    imports = [one.source for one in statements_of(code_of(lab.cells)) if one.is_import]
    groups: dict[tuple[str, str], list[Submission]] = {}
    for one in submissions:
        groups.setdefault((one.team, "" if one.team else one.student), []).append(one)
    teams = []
    for group in groups.values():
        row, members = row_for(group[0], lab, course), tuple(one.student for one in group)
        if row.status == "graded":
            programs = programs_for(NAME, statements_of([*imports, *row.code]))
            teams.append(Team(members, tuple(programs)))
        else:
            teams.append(Team(members, reason=row.note))
    return teams


def entered(sandbox: Sandbox, team: Team) -> Team:
    """As in grading, the notebook counts as it stands at the check, or failing that further on."""
    attempts = []
    for program in team.programs:
        attempts.append(attempt(sandbox, Team(team.members), program))
        if attempts[-1].entry or attempts[-1].built_a_world:
            return attempts[-1]
    return attempts[0] if attempts else team


def attempt(sandbox: Sandbox, team: Team, program: Program) -> Team:
    statements = [(one.source, one.cell, sorted(one.binds)) for one in program]
    caches = rooms.arena_caches(sandbox)
    try:
        match rooms.call(sandbox, "reduce", [statements], REDUCING, caches):
            case {"world": str(name)}:
                return replace(
                    team, reason=f"Its project is the world `{name}`.", built_a_world=True
                )
            case {"entry": {"source": str(text), "lines": list(lines)}} if are_lines(lines):
                entry = Entry(text, tuple(lines))
                names = rooms.admit(sandbox, entry)
                return replace(team, entry=entry, name=names["team"], motto=names["motto"])
        raise Foul("It broke the Python that was reading it.")
    except (Foul, OverLimit) as problem:
        return replace(team, reason=str(problem))


def are_lines(lines: list[object]) -> bool:
    return all(type(line) is int and 0 <= line < 10**7 for line in lines)


def players_among(teams: Sequence[Team]) -> list[Team]:
    """Those who each handed in the same entry are one team. Namesakes are told apart."""
    by_digest: dict[str, Team] = {}
    for team in teams:
        if team.entry:
            members = by_digest[key].members if (key := team.entry.digest) in by_digest else ()
            by_digest[key] = replace(team, members=members + team.members)
    counts = Counter(team.name for team in by_digest.values())
    return [
        replace(team, name=f"{team.name} ({team.members[0]})") if counts[team.name] > 1 else team
        for team in by_digest.values()
    ]
