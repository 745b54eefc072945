"""`antsim tournament`, from its arguments to what it prints."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from antsim.checks.panels import printable
from antsim.classroom import Refusal
from antsim.classroom.grading.commands import check_apart, isolation_for
from antsim.classroom.grading.folders import OutFolder
from antsim.classroom.notebooks.reading import labs_in
from antsim.classroom.platforms.submissions import read_submissions
from antsim.classroom.sandbox.bubblewrap import Isolation
from antsim.experiments.batches import call_all
from antsim.experiments.workers import worker_count
from antsim.support.paths import LABS_FOLDER
from antsim.tournament import results, sandbox_calls
from antsim.tournament.contest import Contest
from antsim.tournament.entries import NAME, Entry
from antsim.tournament.matches import Match
from antsim.tournament.swiss import Pairing
from antsim.tournament.teams import Team, chosen, players_among, teams_in, versions_of

MAX_MEETINGS_PER_PROCESS = 5
MAX_ENTRIES_PER_PROCESS = 10


@dataclass
class Organiser:
    """Hands the work to the cores or the cluster. No result depends on how it is shared out."""

    isolation: Isolation
    workers: int | None = None
    cluster: Any = None
    arena: sandbox_calls.Settings = field(default_factory=dict)

    def call_all(self, job: Callable[..., Any], items: Sequence[Any], label: str) -> list[Any]:
        workers = min(worker_count(self.workers), len(items) or 1) if self.cluster is None else None
        outcomes = call_all(job, items, workers=workers, cluster=self.cluster, label=label)
        if len(outcomes) < len(items):
            raise KeyboardInterrupt
        if error := next((one.error for one in outcomes.values() if one.error), None):
            raise Refusal(f"The tournament has stopped, through no team's fault.\n{error}")
        return [outcome.value for outcome in outcomes.values()]

    def in_batches(
        self, job: Callable[..., Any], items: Sequence[Any], most: int, label: str
    ) -> list[Any]:
        """For a job that takes a list of items, and gives a result for each."""
        cores = worker_count(self.workers)
        count = cores * math.ceil(len(items) / cores / most)  # so that no core idles
        edges = [len(items) * part // count for part in range(count)] + [len(items)]
        batches = [items[start:stop] for start, stop in pairwise(edges) if start < stop]
        return [result for batch in self.call_all(job, batches, label) for result in batch]

    def enter(self, teams: Sequence[Team]) -> list[Team]:
        self.call_all(sandbox_calls.prepare, [self.isolation], "Getting the arena ready")
        versions = self.call_all(
            partial(versions_of, self.isolation), teams, "Reading the notebooks"
        )
        entries = list({one.entry: None for some in versions for one in some if one.entry})
        job = partial(sandbox_calls.admit, self.isolation)
        verdicts = self.in_batches(job, entries, MAX_ENTRIES_PER_PROCESS, "Compiling the entries")
        return [chosen(some, dict(zip(entries, verdicts, strict=True))) for some in versions]

    def play(
        self, entries: Sequence[Entry], pairings: Sequence[Pairing], seeds: Sequence[int], name: str
    ) -> list[list[Match]]:
        due = [(entries[first], entries[second]) for first, second in pairings]
        job = partial(sandbox_calls.play, self.isolation, seeds, self.arena)
        return self.in_batches(job, due, MAX_MEETINGS_PER_PROCESS, name)

    def replay(self, entries: Sequence[Entry], contest: Contest) -> Any:
        first, second = (entries[player] for player in contest.final.players)
        job = partial(sandbox_calls.replay, self.isolation, self.arena, (first, second))
        return self.call_all(job, [contest.highlight()], "Recording the final")[0]


def hold_tournament(
    download: Path,
    out: Path,
    seed: int = 0,
    labs: Path | None = None,
    isolated: bool = True,
    workers: int | None = None,
    cluster: Any = None,
    **arena: Any,
) -> None:
    check_apart(out, download)
    teams = read_teams(download, labs or LABS_FOLDER)
    isolation = isolation_for(isolated, cluster is None, download, out)
    folder, organiser = OutFolder(out, "tournament"), Organiser(isolation, workers, cluster, arena)
    teams = organiser.enter(teams)
    players, others = players_among(teams), [team for team in teams if not team.entry]
    for team in others:
        print(printable(f"Not playing: {', '.join(team.members)}. {team.reason}"))
    if len(players) < 2:
        raise Refusal(
            f"A tournament needs two entries that can play, and there are {len(players)}."
        )
    entries = [team.entry for team in players if team.entry]
    # The maps depend on all entries, so no team can know them beforehand.
    full_seed = " ".join([str(seed), *(entry.digest for entry in entries)])
    contest = Contest(len(entries), full_seed, partial(organiser.play, entries))
    files = results.all_files(contest, players, others, organiser.replay(entries, contest))
    for path in folder.replace_all(files):
        print(f"A file that you had edited is kept as {path}.")
    print(printable(summary(contest, players)))
    print(f"Open {out / 'leaderboard.html'}.")


def read_teams(download: Path, labs: Path) -> list[Team]:
    course = labs_in(labs)
    for lab in course:
        if NAME in [exercise.name for exercise in lab.exercises]:
            return teams_in(read_submissions(download), lab, course)
    raise Refusal(f"No lab in {labs} has a check of `{NAME}`. Give `--labs` the built labs.")


def summary(contest: Contest, players: Sequence[Team]) -> str:
    matches = [match for one in (*contest.meetings, contest.final) for match in one.matches]
    winner, loser = (players[player].name for player in contest.final.players)
    points, forfeits = contest.final.points, sum(any(match.forfeits) for match in matches)
    against = len(contest.final.matches) - points
    return (
        f"{len(players)} entries played {len(matches):,} matches, with {forfeits} forfeits.\n"
        f"{winner} beat {loser} in the final, {points:g} to {against:g}."
    )
