"""The agents (sections III-A and III-C of the paper): their requests, and the rules they live by.

They share one file because they all link to each other. Every tick, the rules run in this order:
Alliance, Maw, Formation, Mobile. Each of the first three reads what was counted in the tick before,
and clears it for those after it to count again.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple, cast

from antsim import Agent, Place, Ruled, request
from antsim.minds import Message, Mind, Planner, as_it_is_now
from antsim.modelling import suggestion
from antsim.models.sandkings import life
from antsim.models.sandkings.enemies import ENEMY_TURN, girth
from antsim.models.sandkings.fighting import (
    CLOSE,
    ENEMIES,
    NOBODY,
    REACH,
    SIGHT,
    TRIBES,
    Alliance,
    Fighter,
    bit,
)
from antsim.models.sandkings.food import MEAT, STEAK, Carrier, Morsel, leave_meat, leave_steaks

# What messages are about (section IV-B)
INFORM, ASK_FOR_FOOD, ASK_FOR_ALLIANCE = "inform", "ask for food", "ask for alliance"
ACCEPT, REJECT = "accept", "reject"

PURPOSES: tuple[str, ...] = ("fetch", "hunt", "defend", "raid", "war")  # of formations

# From the authors' program
STUCK_TICKS = 45  # a formation breaks up when it has not moved for this long
MEETING = 10  # cells from the target, where allies wait for each other
# Ours
GRUDGE = 300  # ticks for which a tribe that has bitten a Maw stays hostile
SHIELD_TICKS = 50
DESERTING = -60  # the fullness at which a mobile leaves its formation to eat


# Formations: how a Maw calls one up, and how a mobile serves in it


class Formation(Planner, Carrier):
    """Some mobiles that act as one, for one task. It decides, and they keep their places in it."""

    maw: Ruled[Maw]  # the Maw that sent it
    alliance: Ruled[Alliance]  # the alliance that it is part of, if any
    tribe: Ruled[int] = 0  # the number of its Maw's tribe
    purpose: Ruled[str] = "fetch"  # "fetch", "hunt", "defend", "raid" or "war"
    goal: Ruled[Place | None] = None  # the place that it is bound for
    size: Ruled[int] = 1  # how many mobiles it calls for
    members: Ruled[int] = 0  # how many mobiles it has
    present: Ruled[int] = 0  # members who have reached their places
    fighters: Ruled[int] = 0  # members who have just struck a blow
    assembled: Ruled[bool] = False  # whether all whom it called for have taken their places
    retreating: Ruled[bool] = False  # whether it has lost over half of its members, and turns back
    against: Ruled[int] = NOBODY  # the tribe that it is sent against
    _target: Ruled[Any] = None
    _vacancies: Ruled[int] = 0
    _enlisted: Ruled[int] = 0
    _still: Ruled[int] = 0  # ticks since it moved or fought
    _spot: Ruled[Place | None] = None
    _engaged: Ruled[bool] = False
    speed, sight = 1, SIGHT
    shown = ("name", "schedule")

    @property
    def name(self) -> str:
        """Its tribe and its purpose, in words."""
        return f"{TRIBES[self.tribe]} {self.purpose} formation"

    @property
    def target(self) -> Any:
        """What it is sent for, as it was last seen."""
        return self._target

    @property
    def is_at_meeting_point(self) -> bool:
        """Whether it has assembled and is near its goal."""
        goal = self.goal
        return self.assembled and goal is not None and self.distance(goal) <= MEETING

    @request(once=True)
    def take(self, food: Morsel) -> None:
        """Pick up food in reach, if there are mobiles enough."""
        self._lift(food, self.present)

    @request(once=True)
    def deliver(self, maw: Maw) -> None:
        """Hand what it carries to a Maw in reach."""
        self._hand_over(maw)

    @request
    def break_up(self) -> None:
        """Let go of what it carries, and cease to be a formation."""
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
        return (
            is_called_home or self._still >= STUCK_TICKS or (self.assembled and self.members == 0)
        )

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
    defending: Ruled[bool] = False  # whether a formation is guarding her
    allied: Ruled[bool] = False  # whether she is in an alliance that has been sealed
    alliance: Ruled[Alliance]  # the alliance that she is in, if any
    _formations: Ruled[tuple[Formation, ...]] = ()
    _sent: Ruled[tuple[str, ...]] = ()  # the purpose of every formation so far
    _calling: Ruled[Formation]  # one that has room for more mobiles
    _guarded: Ruled[bool] = False
    _host: Ruled[Maw]
    _orders: tuple[Order, ...] = ()

    @property
    def formations(self) -> list[Formation]:
        """Her formations, as they are now."""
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


class Member(life.Child, Carrier):
    """The part of a mobile that can be called up."""

    formation: Ruled[Formation]  # the formation that it has joined, if any
    in_formation: Ruled[bool] = False  # whether a formation commands it now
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
        if (not self._has_struck or formation.retreating) and self.distance(post) > 0:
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


# Maws, mobiles and enemies


class Maw(Mind, Commander, life.Mother):
    """The mother of a tribe. She never moves, and all her mobiles die with her."""

    in_danger: Ruled[int] = 0  # above 0 for some ticks after a hostile foe was close
    _offers: tuple[Message, ...] = ()  # the answers that she has had from other Maws
    _others: Ruled[tuple[Maw, ...]] = ()
    _shielded: Ruled[bool] = False
    _grudges: Ruled[int] = 0
    _biter: Ruled[int] = NOBODY
    _bitten_at: Ruled[int] = 0
    _asker: Ruled[Mobile]  # a link lets a rule change the agent that it leads to
    _answers: tuple[tuple[Mobile, bool], ...] = ()
    speed, sight, radius, earshot = 0, SIGHT, 1.2, math.inf
    shown = ("name", "relations", *Mind.shown)

    @property
    def name(self) -> str:
        """The name of her tribe, and "Maw"."""
        return f"{TRIBES[self.tribe]} Maw"

    @property
    def relations(self) -> str:
        """How she stands with each of the other Maws, in words."""
        return ", ".join(f"{other.name} {self.relation(other.tribe)}" for other in self.others)

    @property
    def has_turn(self) -> bool:
        """True in every 20th tick. The Maws take their turns one after another."""
        return bool(self.world.tick % life.TURN == self.tribe * life.TURN // len(TRIBES))

    @property
    def others(self) -> list[Maw]:
        """The other living Maws, as they are now. She knows them by telepathy."""
        return [other for other in map(as_it_is_now, self._others) if other]

    @property
    def profit(self) -> float:
        """The calories that defeating her would yield."""
        return MEAT * self.mobiles + STEAK * life.MAW_STEAKS + self.store

    @property
    def danger(self) -> float:
        """How dangerous all of her mobiles are together."""
        return self.mobiles * mobile_danger(self.strength)

    def feed(self, mobile: Mobile) -> None:
        """Accept a hungry mobile that is next to her. Without the calories, this rejects it."""
        self._answer(mobile, is_fed=True)

    def refuse(self, mobile: Mobile) -> None:
        """Reject a hungry mobile. The second time in a row, it dies."""
        self._answer(mobile, is_fed=False)

    def send_formation(self, purpose: str, target: Any, size: int, host: Maw | None = None) -> None:
        """Call up mobiles. A `host` makes it part of her alliance; naming herself founds one."""
        if purpose not in PURPOSES:
            raise ValueError(f"A formation cannot {purpose!r}{suggestion(purpose, PURPOSES)}")
        wanted = {"fetch": Morsel, "hunt": Enemy, "defend": Agent}.get(purpose, Maw)
        if not isinstance(target, wanted):
            raise TypeError(f"To {purpose} it needs one `{wanted.__name__}`, not {target!r}.")
        if not (isinstance(size, int) and size >= 1):
            raise ValueError(f"A formation's size is a whole number of 1 or more, not {size!r}.")
        self._orders += (Order(purpose, target, size, host),)
        self._muster()

    def _answer(self, mobile: Mobile, is_fed: bool) -> None:
        if not isinstance(mobile, Mobile):
            raise TypeError(f"One `Mobile` is needed here, such as a sender, not {mobile!r}.")
        self._answers += ((mobile, is_fed),)
        self._serve()

    @request
    def _serve(self) -> None:
        for asker, is_fed in self._answers:
            self._asker = asker
            mobile = self._asker
            if mobile and mobile.tribe == self.tribe and self.distance(mobile) <= CLOSE:
                is_fed = is_fed and self.store >= self.meal
                self.store -= self.meal * is_fed
                self.world.refusals += not is_fed
                mobile._dine(is_fed)
                self.send(mobile, ACCEPT if is_fed else REJECT)
        self._answers = ()

    @request
    def give_birth(self) -> None:
        """For 5 calories, once in 40 ticks, if she has more than 8 for each mobile."""
        if self._can_give_birth():
            self.store -= life.BIRTH
            self._born_at = self.age
            mobile = self.spawn(Mobile, self.tribe)
            mobile.maw, mobile.home, mobile.tribe = self, self.place, self.tribe

    @request
    def grow_stronger(self) -> None:
        """By 0.1, once in 120 ticks, if she has more than 20 calories for each mobile."""
        if self.has_in_store(20):
            self._change_strength(0.1)

    def update(self) -> None:
        self._keep_relations()
        exchange_blows(self)
        strike(self)
        self._live()
        if self.health <= 0 or self._is_barren():
            self._perish()
        self.in_danger = SHIELD_TICKS if self.foe_is_hostile else max(0, self.in_danger - 1)
        self.defending, self._guarded = self._guarded, False
        self._shielded = self.defending or self.in_danger > 0
        self.mobiles = self.idle = 0
        self._calling = None  # type: ignore[assignment]

    def _keep_relations(self) -> None:
        if self._struck_by != NOBODY:
            self._grudges |= bit(self._struck_by)
            self._biter, self._bitten_at = self._struck_by, self.age
        elif self.age - self._bitten_at > GRUDGE:
            self._grudges = 0
        alliance = self.alliance
        self.allied = alliance is not None and alliance.sealed
        self._friendly = alliance._tribes if alliance else 0
        self._hostile = self._grudges

    def _perish(self) -> None:
        """One who runs out of mobiles and calories under attack counts as killed too."""
        killer = self._biter if self.age - self._bitten_at <= SHIELD_TICKS else NOBODY
        is_slain = killer not in (NOBODY, ENEMIES)
        self.world.maws_slain += is_slain
        self.world.maws_mauled += killer == ENEMIES
        self.world.maws_starved += killer == NOBODY
        self.world.death_tick += self.world.tick + 1
        self.world.lost += self.mobiles
        steaks = life.MAW_STEAKS + int(self.store / STEAK)
        leave_steaks(self, steaks, self.tribe if is_slain else NOBODY)
        grave = self.spawn(Gravestone)
        grave.tribe, grave.died, grave.killer = self.tribe, self.world.tick + 1, killer
        grave.cause = "slain" if is_slain else "mauled" if killer == ENEMIES else "starved"
        self.die()


class Gravestone(Agent):
    tribe: Ruled[int] = 0
    died: Ruled[int] = 0
    cause: Ruled[str] = ""  # slain by a tribe, mauled by an enemy, or starved
    killer: Ruled[int] = NOBODY  # the tribe that slew her
    speed, sight, radius = 0, 0, 1.2


class Mobile(Mind, Member):
    """A child of a Maw. In a formation it does not walk, carry or fight by its own will."""

    maw: Ruled[Maw]  # its mother
    home: Ruled[Place] = Place(0, 0)  # the place of its Maw
    sees_something: Ruled[bool] = False  # loose food, an enemy, or another tribe's Maw or formation
    speed, sight, earshot = 1, SIGHT, 2
    shown = ("name", *Mind.shown)

    @property
    def name(self) -> str:
        """Its tribe and its id, in words."""
        return f"{TRIBES[self.tribe]} mobile {self.id}"

    @request
    def fight(self) -> None:
        """Strike the most urgent foe in reach. That takes the place of its next step."""
        self._wants_to_fight = True

    @request(once=True)
    def take(self, food: Morsel) -> None:
        """Pick up food in reach, if its weight is 1."""
        if not self.in_formation:
            self._lift(food, 1)

    @request(once=True)
    def deliver(self, maw: Maw) -> None:
        """Give its food to a Maw in reach."""
        self._hand_over(maw)

    def update(self) -> None:
        maw = self.maw
        if maw is not None and maw.alive:
            self._take_after(maw)
            self._digest()
            self._act(maw)
            if not self._is_dying():
                maw.mobiles += 1
                return
            maw.lost += 1
            self.world.lost += 1
        self._let_go()
        leave_meat(self)
        self.die()

    def _act(self, maw: Maw) -> None:
        formation = self.formation
        self.in_formation = formation is not None and formation.alive and self.fullness > DESERTING
        if formation and self.in_formation:
            self._march(formation)
        exchange_blows(self)
        has_struck = self._wants_to_fight and strike(self)
        self.speed = 0 if has_struck or self.in_formation else 1
        if formation and self.in_formation:
            self._report(formation, has_struck)
        else:
            self.sees_something = self._looks_around()
            self._heed_call(maw)
        self._wants_to_fight = False
        self._carry()

    def _looks_around(self) -> bool:
        """This spares its mind, which is plain Python, from looking at empty sand."""
        for food in self.nearby(Morsel):
            if not food.carried:
                return True
        for maw in self.nearby(Maw):
            if maw.tribe != self.tribe:
                return True
        for formation in self.nearby(Formation):
            if formation.against == self.tribe:
                return True
        return len(self.nearby(Enemy)) > 0


class Enemy(Fighter):
    """A spider, scorpion or snake. It eats nothing, and is drawn smaller as it is hurt."""

    name: Ruled[str] = "spider"  # what kind of creature it is
    tribe: Ruled[int] = ENEMIES
    steaks: Ruled[int] = 1  # how many it leaves when it dies
    # Which picture it has
    _spider: Ruled[bool] = False
    _scorpion: Ruled[bool] = False
    _snake: Ruled[bool] = False
    speed, sight = 1, SIGHT

    @property
    def profit(self) -> float:
        """The calories that killing it would yield."""
        return STEAK * self.steaks

    @property
    def danger(self) -> float:
        """Its attack times its health."""
        return self.attack * self.health

    def step(self) -> None:
        """It wanders at random, unless a Maw is near enough to lure it."""
        if self.age % ENEMY_TURN == ENEMY_TURN - 1 and not self.fighting:
            maw = self.nearest(Maw, within=self.world.lure)
            if maw:
                self.face(maw)
            else:
                self.turn(180 if self.blocked() else self.random(-45, 45))
            self.forward()

    def update(self) -> None:
        exchange_blows(self)
        if self.health <= 0:
            self.world.enemies_killed += 1
            leave_steaks(self, self.steaks)
            self.die()
        else:
            strike(self)
            self.radius = girth(self.health)


def mobile_danger(strength: float) -> float:
    """The attack x health of one mobile."""
    return life.MOBILE_ATTACK * life.MOBILE_HEALTH * (1 + strength) ** 2


def exchange_blows(fighter: Fighter) -> None:
    """Take the blows of the last tick, and size up those who are close."""
    fighter._begin_round()
    for mobile in fighter.nearby(Mobile, CLOSE):
        fighter._meet(mobile)
    for enemy in fighter.nearby(Enemy, CLOSE):
        fighter._meet(enemy)
    for maw in fighter.nearby(Maw, CLOSE):
        fighter._meet(maw)
    fighter._weigh_sides()


def strike(fighter: Fighter) -> bool:
    """Aim a blow at its most urgent foe, if that one is in reach."""
    if fighter.attack > 0 and fighter.has_foe and fighter.foe_distance <= REACH:
        for mobile in fighter.nearby(Mobile, REACH):
            fighter._aim_at(mobile)
        for enemy in fighter.nearby(Enemy, REACH):
            fighter._aim_at(enemy)
        for maw in fighter.nearby(Maw, REACH):
            fighter._aim_at(maw)
    return fighter._has_struck
