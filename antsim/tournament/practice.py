"""What a team calls in its notebook."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from antsim.engine.errors import hides_engine
from antsim.models.ants.arena import behaviour_of
from antsim.support.validation import check_number
from antsim.tournament.entries import RuleViolation
from antsim.tournament.loading import Colony, admitted
from antsim.tournament.matches import Match, play
from antsim.tournament.reducing import entry_of

if TYPE_CHECKING:
    import pandas


def objection(colony: Any) -> str:
    """Why the tournament would reject this class, with a line for each objection, or ""."""
    try:
        admitted(entry_of(colony, needs_name=True))
    except RuleViolation as violation:
        return str(violation)
    return ""


@hides_engine
def spar(
    colony: Any, rival: Any = "trailers", maps: int = 5, first_seed: int = 0, **parameters: Any
) -> pandas.DataFrame:
    """Play each map from both sides, under the tournament's rules, with a row for each match.

    `rival` is a sparring colony's name, or another class. Further parameters go to the arena.
    """
    import pandas

    first_seed = check_number("first_seed", first_seed, int, 0)
    seeds = range(first_seed, first_seed + check_number("maps", maps, int, 1, 10_000))
    ours = sparring(colony)
    theirs = Colony(behaviour_of(rival)) if isinstance(rival, str) else sparring(rival)
    return pandas.DataFrame(map(row_of, play((ours, theirs), seeds, **parameters)))


def sparring(colony: Any) -> Colony:
    return admitted(entry_of(colony), needs_name=False)


def row_of(match: Match) -> dict[str, Any]:
    own, other = match.forfeits
    return {
        "seed": match.seed,
        "swapped": match.swapped,
        "crumbs": match.crumbs[0],
        "rival_crumbs": match.crumbs[1],
        "points": match.points,
        "forfeit": f"The rival: {other}" if other else own,
    }
