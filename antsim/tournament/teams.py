"""From what was handed in to the teams that play, and the reason for each one that does not."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from antsim.classroom.grading.programs import (
    Program,
    programs_for,
    reached,
    students_statements,
    uses_in,
)
from antsim.classroom.grading.rows import row_for
from antsim.classroom.notebooks.labs import Lab
from antsim.classroom.platforms.submissions import Submission
from antsim.classroom.sandbox.bubblewrap import Isolation
from antsim.classroom.sandbox.limits import OverLimit
from antsim.tournament import sandbox_calls
from antsim.tournament.entries import NAME, Entry, RuleViolation

REDUCE_SECONDS = 120  # for the statements that an entry depends on
PLAYING = re.compile(r"\b(spar|sweep|scenario)\(")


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
    groups: dict[tuple[str, str], list[Submission]] = {}
    for one in submissions:
        groups.setdefault((one.team, "" if one.team else one.student), []).append(one)
    teams = []
    for group in groups.values():
        row, members = row_for(group[0], lab, course), tuple(one.student for one in group)
        if row.status == "graded":
            programs = programs_for(NAME, students_statements(lab, row.code))
            teams.append(Team(members, tuple(dict.fromkeys(map(without_play, programs)))))
        else:
            teams.append(Team(members, reason=row.note or f"It is {row.status}."))
    return teams


def without_play(program: Program) -> Program:
    """Leave out sparring, which takes minutes and cannot change an entry that keeps the rules."""
    uses = uses_in(program)
    needed = reached([NAME], uses)
    plays = [one for one in program if PLAYING.search(one.source)]
    results = {name for one in plays for name in one.binds}
    return tuple(
        one
        for one in program
        if one.binds & needed or not (one in plays or results & reached(one.uses, uses))
    )


def versions_of(isolation: Isolation, team: Team) -> list[Team]:
    """The team's entry at its check and later in the notebook, as in grading. Most agree."""
    return [reduced(isolation, Team(team.members), program) for program in team.programs] or [team]


def reduced(isolation: Isolation, team: Team, program: Program) -> Team:
    statements = [(one.source, one.cell, sorted(one.binds)) for one in program]
    caches = sandbox_calls.arena_caches(isolation)[:1]  # what other teams wrote stays out of sight
    try:
        found = sandbox_calls.call(isolation, "reduce", [statements], REDUCE_SECONDS, caches)
    except (RuleViolation, OverLimit) as problem:
        return replace(team, reason=str(problem))
    match found:
        case {"world": str(name)}:
            return replace(team, reason=f"Its project is `{name[:100]}`.", built_a_world=True)
        case {"entry": {"source": str(text), "lines": list(lines)}} if are_lines(lines):
            return replace(team, entry=Entry(text, tuple(lines)))
    return replace(team, reason="It broke the Python that was reading it.")


def chosen(versions: Sequence[Team], verdicts: Mapping[Entry, Any]) -> Team:
    """The first version that may play. Without one, the first tells why."""
    judged = [replace(one, **verdicts[one.entry]) if one.entry else one for one in versions]
    return next((one for one in judged if not one.reason), replace(judged[0], entry=None))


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
