"""The agents (section III-A of the paper): what they can ask for, and the rules they live by."""

from __future__ import annotations

import math
from typing import Any

from antsim import Agent, Place, Ruled, request
from antsim.engine.errors import suggestion
from antsim.minds import Message, Mind, as_it_is_now
from antsim.models.sandkings import life
from antsim.models.sandkings.fighting import CLOSE, ENEMIES, NOBODY, SIGHT, TRIBES, Fighter, bit
from antsim.models.sandkings.food import MEAT, STEAK, Morsel, leave_meat, leave_steaks
from antsim.models.sandkings.formations import PURPOSES, Formation
from antsim.models.sandkings.ranks import Commander, Member, Order

# What messages are about (section IV-B)
INFORM, ASK_FOR_FOOD, ASK_FOR_ALLIANCE = "inform", "ask for food", "ask for alliance"
ACCEPT, REJECT = "accept", "reject"

ENEMY_TURN = 10  # ticks from one step of an enemy to the next; from the authors' program
GRUDGE = 300  # ticks for which a tribe that has bitten a Maw stays hostile; ours, like the next
SHIELD_TICKS = 50
DESERTING = -60  # the fullness at which a mobile leaves its formation to eat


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
        return f"{TRIBES[self.tribe]} Maw"

    @property
    def relations(self) -> str:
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
        return MEAT * self.mobiles + STEAK * life.MAW_STEAKS + self.store

    @property
    def danger(self) -> float:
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
        self._strike()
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
        grave.tribe, grave.died = self.tribe, self.world.tick + 1
        grave.cause = "slain" if is_slain else "mauled" if killer == ENEMIES else "starved"
        self.die()


class Gravestone(Agent):
    tribe: Ruled[int] = 0
    died: Ruled[int] = 0
    cause: Ruled[str] = ""  # slain by a tribe, mauled by an enemy, or starved
    speed, sight, radius = 0, 0, 1.2


class Mobile(Mind, Member):
    """A child of a Maw. In a formation it does not walk, carry or fight by its own will."""

    maw: Ruled[Maw]
    home: Ruled[Place] = Place(0, 0)
    sees_something: Ruled[bool] = False  # loose food, an enemy, or another tribe's Maw or formation
    sight, earshot = SIGHT, 2
    shown = ("name", *Mind.shown)

    @property
    def name(self) -> str:
        return f"{TRIBES[self.tribe]} mobile {self.id}"

    @request
    def fight(self) -> None:
        """Strike the most urgent foe in reach. That takes the place of its next step."""
        self._wants_to_fight = True

    @request
    def take(self, food: Morsel) -> None:
        """Pick up food in reach, if its weight is 1."""
        if not self.in_formation:
            self._lift(food, 1)

    @request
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
        has_struck = self._wants_to_fight and self._strike()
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

    name: Ruled[str] = "spider"
    tribe: Ruled[int] = ENEMIES
    steaks: Ruled[int] = 1
    # Which picture it has
    _spider: Ruled[bool] = False
    _scorpion: Ruled[bool] = False
    _snake: Ruled[bool] = False
    sight = SIGHT

    @property
    def profit(self) -> float:
        return STEAK * self.steaks

    @property
    def danger(self) -> float:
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
            self._strike()
            self.radius = girth(self.health)


def girth(health: float) -> float:
    return 0.3 + math.sqrt(health) / 40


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
