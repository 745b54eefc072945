"""Formations and alliances (section III-C of the paper): the rules that hold them together.

Every tick, the rules run in this order: Alliance, Maw, Formation, Mobile. Each of the first three
reads what was counted in the tick before, and clears it for those after it to count again.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from antsim import Agent, Place, Ruled, request
from antsim.minds import Planner
from antsim.models.sandkings.fighting import NOBODY, SIGHT, TRIBES, bit
from antsim.models.sandkings.food import Carrier, Morsel

if TYPE_CHECKING:
    from antsim.models.sandkings.agents import Maw

PURPOSES: tuple[str, ...] = ("fetch", "hunt", "defend", "raid", "war")
# From the authors' program
PATIENCE = 45  # ticks without moving, after which a formation breaks up
MEETING = 10  # cells from the target, where allies wait for each other
PARTING = 25  # ticks from the end of the task to the end of the alliance


class Alliance(Agent):
    """Some tribes that are friendly for one task. It lies where the target was last seen."""

    _tribes: Ruled[int] = 0
    formations: Ruled[int] = 0
    late: Ruled[int] = 0  # formations that have not reached the meeting point
    parting: Ruled[int] = 0  # ticks since the last formation broke up
    all_there: Ruled[bool] = False
    sealed: Ruled[bool] = False  # whether a second tribe has joined
    speed = sight = 0
    shown = ("tribes",)

    @property
    def tribes(self) -> str:
        return ", ".join(name for tribe, name in enumerate(TRIBES) if self._tribes & bit(tribe))

    def _admit(self, tribe: int) -> None:
        if self._tribes and not self.sealed:
            self.sealed = True
            self.world.alliances += 1
        self._tribes |= bit(tribe)

    def update(self) -> None:
        self.parting = 0 if self.formations else self.parting + 1
        self.all_there = self.formations > 0 and self.late == 0
        self.formations = self.late = 0
        if self.parting >= PARTING:
            self.die()


class Formation(Planner, Carrier):
    """Some mobiles that act as one, for one task. It decides, and they keep their places in it."""

    maw: Ruled[Maw]
    alliance: Ruled[Alliance]
    tribe: Ruled[int] = 0
    purpose: Ruled[str] = "fetch"
    goal: Ruled[Place | None] = None
    size: Ruled[int] = 1
    members: Ruled[int] = 0
    present: Ruled[int] = 0  # members who have reached their places
    fighters: Ruled[int] = 0  # members who have just struck a blow
    assembled: Ruled[bool] = False
    retreating: Ruled[bool] = False
    against: Ruled[int] = NOBODY  # the tribe that it is sent against
    _target: Ruled[Any] = None
    _vacancies: Ruled[int] = 0
    _enlisted: Ruled[int] = 0
    _still: Ruled[int] = 0  # ticks since it moved or fought
    _spot: Ruled[Place | None] = None
    _engaged: Ruled[bool] = False
    sight = SIGHT
    shown = ("name", "schedule")

    @property
    def name(self) -> str:
        return f"{TRIBES[self.tribe]} {self.purpose} formation"

    @property
    def target(self) -> Any:
        """What it is sent for, as it was last seen."""
        return self._target

    @property
    def is_at_meeting_point(self) -> bool:
        goal = self.goal
        return self.assembled and goal is not None and self.distance(goal) <= MEETING

    @request
    def take(self, food: Morsel) -> None:
        """Pick up food in reach, if there are mobiles enough."""
        self._lift(food, self.present)

    @request
    def deliver(self, maw: Maw) -> None:
        self._hand_over(maw)

    @request
    def break_up(self) -> None:
        self._let_go()
        self.die()

    def update(self) -> None:
        maw = self.maw
        self._review()
        if maw is None or not maw.alive or self._is_spent(maw):
            self._let_go()
            self.die()
            return
        self._report(maw)
        self._carry()
        self._vacancies = 0 if self.assembled else self.size - self.members
        self.members = self.present = self.fighters = 0
        if self._vacancies > 0:
            maw._calling = self

    def _review(self) -> None:
        self.assembled = self.assembled or self.present >= self.size
        self.speed = 1 if self.assembled and self.purpose != "defend" else 0
        if self.assembled and self.purpose != "defend" and self.members < self.size / 2:
            self.retreating = True
        cargo = self._cargo
        if cargo and (self.retreating or self.members < cargo.weight):
            self._let_go()
        self._engaged = self.fighters > 0
        has_moved = self._spot is None or self.distance(self._spot) > 0
        self._still = 0 if has_moved or self._engaged else self._still + 1
        self._spot = self.place

    def _is_spent(self, maw: Maw) -> bool:
        is_called_home = maw.defending and self.purpose != "defend"
        return is_called_home or self._still >= PATIENCE or (self.assembled and self.members == 0)

    def _report(self, maw: Maw) -> None:
        if self.purpose == "defend":
            maw._guarded = True
        if self.against != NOBODY:
            maw._hostile |= bit(self.against)
        alliance = self.alliance
        if alliance and not self.retreating:
            alliance.formations += 1
            if not self.is_at_meeting_point:
                alliance.late += 1
            elif not alliance.all_there:
                self._still = 0  # waiting for allies is not being stuck
