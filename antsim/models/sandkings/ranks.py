"""How a Maw calls up a formation, and how a mobile serves in it (section III-C of the paper)."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from antsim import Place, Ruled, request
from antsim.minds import as_it_is_now
from antsim.models.sandkings.fighting import CLOSE, NOBODY, SIGHT, Fighter
from antsim.models.sandkings.food import Carrier
from antsim.models.sandkings.formations import Alliance, Formation
from antsim.models.sandkings.life import Child

if TYPE_CHECKING:
    from antsim.models.sandkings.agents import Maw


class Order(NamedTuple):
    purpose: str
    target: Any
    size: int
    host: Maw | None = None

    def __str__(self) -> str:
        return f"{self.size} mobiles to {self.purpose} {self.target.name}"


class Commander(Fighter):
    """The part of a Maw that has formations."""

    idle: Ruled[int] = 0  # mobiles that a new formation could have
    defending: Ruled[bool] = False
    allied: Ruled[bool] = False
    alliance: Ruled[Alliance]
    _formations: Ruled[tuple[Formation, ...]] = ()
    _sent: Ruled[tuple[str, ...]] = ()  # the purpose of every formation so far
    _calling: Ruled[Formation]  # one that has room for more mobiles
    _guarded: Ruled[bool] = False
    _host: Ruled[Maw]
    _orders: tuple[Order, ...] = ()

    @property
    def formations(self) -> list[Formation]:
        return [formation for formation in map(as_it_is_now, self._formations) if formation]

    @property
    def is_mustering(self) -> bool:
        """Whether a formation of hers is still short of mobiles."""
        return bool(self._orders or self._calling)

    @request
    def _muster(self) -> None:
        self._formations = tuple(self.formations)
        for purpose, target, size, host in self._orders:
            formation = self.spawn(Formation)
            formation.maw, formation.tribe, formation.size = cast("Maw", self), self.tribe, size
            formation.purpose, formation._target, formation.goal = purpose, target, target.place
            formation.against = getattr(target, "tribe", NOBODY)
            if host and not self.alliance:
                self._join(host, formation)
            self._formations += (formation,)
            self._sent += (purpose,)
            setattr(self.world, purpose, getattr(self.world, purpose) + 1)
        self._orders = ()

    def _join(self, host: Maw, formation: Formation) -> None:
        self._host = host
        if host == self:
            alliance = self.spawn(Alliance)
            alliance.move_to(formation.target)
        elif not (self._host and (alliance := self._host.alliance)):
            return
        alliance._admit(self.tribe)
        self.alliance = formation.alliance = alliance


class Member(Child, Carrier):
    """The part of a mobile that can be called up."""

    formation: Ruled[Formation]
    in_formation: Ruled[bool] = False
    _wants_to_fight: Ruled[bool] = False
    _number: Ruled[int] = 0  # its place in the formation

    def _heed_call(self, maw: Maw) -> None:
        self.formation = None  # type: ignore[assignment]
        is_idle = not (self.carrying or self.hungry) and self.distance(maw) <= self.world.call
        calling = maw._calling
        is_needed = calling is not None and calling.purpose == "defend" and self.fullness > 0
        if calling and calling._vacancies > 0 and (is_idle or is_needed):
            self.formation, self.in_formation, self.speed = calling, True, 0
            self._number = calling._enlisted
            calling._enlisted += 1
            calling._vacancies -= 1
            calling.members += 1
        else:
            maw.idle += is_idle

    def _march(self, formation: Formation) -> None:
        self._wants_to_fight = not formation.retreating
        post = self._post(formation)
        if (self._aim == NOBODY or formation.retreating) and self.distance(post) > 0:
            self.speed = 1
            self.face(post)
            self.forward()

    def _post(self, formation: Formation) -> Place:
        """At a foe that the formation is after, or else its own place on a spiral."""
        is_after = self.foe_is_hostile and formation.purpose != "fetch"
        is_free = not formation.retreating and self.distance(formation) <= CLOSE + 1
        if self.has_foe and is_free and (is_after or formation._engaged):
            return self.foe
        angle, radius = 2.4 * self._number, 0.55 * math.sqrt(3 + self._number % 28)
        dx, dy = round(radius * math.cos(angle)), round(radius * math.sin(angle))
        return Place(formation.x + dx, formation.y + dy)

    def _report(self, formation: Formation, has_struck: bool) -> None:
        distance = self.distance(formation)
        formation.members += 1
        formation.present += distance <= CLOSE
        formation.fighters += has_struck and distance <= SIGHT
