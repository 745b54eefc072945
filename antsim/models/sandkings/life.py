"""How a tribe lives: feeding, births, strength and starvation.

The numbers are those of the authors' program, unless a comment says otherwise.
"""

from __future__ import annotations

from antsim import Ruled
from antsim.models.sandkings.fighting import Fighter, bit
from antsim.models.sandkings.food import Morsel

TURN = 20  # ticks from one turn of a Maw, or of God, to the next
MAW_HEALTH = 5000
MAW_STEAKS = 50  # Table I
MAW_RESERVE = 3000  # ticks before she first needs to eat
MAW_MEAL, MAW_MEAL_LASTS = 2, 60
WASTING = 100  # health that a starving Maw loses in a turn
BIRTH, BIRTH_TICKS = 5, 40
STRENGTH_TICKS = 120

MOBILE_HEALTH, MOBILE_ATTACK, MEAL = 100, 5, 2  # Table II
MEAL_LASTS = 300  # ticks
SPARE = 50  # with so many left, a mobile is hungry
STARVING = 150  # ticks that it then lives on an empty stomach; our reading of Table II
REFUSALS = 2  # in a row, and it dies


class Mother(Fighter):
    """The body of a Maw."""

    health: Ruled[float] = MAW_HEALTH
    store: Ruled[float] = 100  # calories
    mobiles: Ruled[int] = 0  # how many mobiles she has
    starving: Ruled[bool] = False  # whether her store holds less than a meal
    # Her record, for the tables
    peak: Ruled[int] = 0  # the most mobiles that she has had
    lost: Ruled[int] = 0  # how many of her mobiles have died
    meat: Ruled[int] = 0  # how many pieces of meat she has received
    non_meat: Ruled[int] = 0  # how many pieces of other food she has received
    _reserve: Ruled[int] = MAW_RESERVE
    _born_at: Ruled[int] = -BIRTH_TICKS
    _changed_at: Ruled[int] = 0  # her strength

    @property
    def meal(self) -> float:
        """The calories that one mobile eats at a time."""
        return MEAL * (1 + self.strength)

    def has_in_store(self, calories: float) -> bool:
        """Whether her store is above so much for each mobile. Stronger ones count for more."""
        return self.store > calories * self.mobiles * (1 + self.strength)

    def _can_give_birth(self) -> bool:
        is_rested = self.age - self._born_at >= BIRTH_TICKS
        return is_rested and self.store >= BIRTH and self.has_in_store(8)

    def _change_strength(self, change: float) -> None:
        if self.age - self._changed_at >= STRENGTH_TICKS:
            self.strength = max(0, round(10 * (self.strength + change)) / 10)
            self.attack = MOBILE_ATTACK * self.strength  # ours
            self._changed_at = self.age

    def _eat(self, food: Morsel) -> None:
        self.store += food.calories
        if food._meat or food._steak:
            self.meat += 1
            self.world.meat += 1
        else:
            self.non_meat += 1
            self.world.non_meat += 1
        if food._slain >= 0:
            self.world.cannibal_calories += food.calories
            self.world.eaten_tribes |= bit(food._slain)
        food.die()

    def _live(self) -> None:
        if self.mobiles > self.peak:
            self.world.peak += self.mobiles - self.peak
            self.peak = self.mobiles
        if self.strength > 0 and not self.has_in_store(10):
            self._change_strength(-0.2)
        self._reserve = max(0, self._reserve - 1)
        if self._reserve == 0 and self.store >= MAW_MEAL:
            self.store -= MAW_MEAL
            self._reserve = MAW_MEAL_LASTS
        self.starving = self.store < self.meal
        if self._reserve == 0:
            self.health -= WASTING / TURN
            self.world.wasting += 1

    def _is_barren(self) -> bool:
        """A mobile is first counted in the tick after its birth."""
        return self.mobiles == 0 and self.store < BIRTH and self.age > max(0, self._born_at + 1)


class Child(Fighter):
    """The body of a mobile. It cannot digest anything that has not been through its Maw."""

    attack: Ruled[float] = MOBILE_ATTACK
    fullness: Ruled[int] = MEAL_LASTS  # ticks until its stomach is empty
    hungry: Ruled[bool] = False  # whether it needs a meal soon
    refusals: Ruled[int] = 0  # how often in a row its Maw has refused to feed it

    def _digest(self) -> None:
        self.fullness -= 1
        self.hungry = self.fullness <= SPARE

    def _dine(self, is_fed: bool) -> None:
        if is_fed:
            self.fullness, self.health, self.refusals = MEAL_LASTS, MOBILE_HEALTH, 0
        elif self.hungry:
            self.fullness, self.refusals = 2 * SPARE, self.refusals + 1  # it tries again later

    def _take_after(self, maw: Mother) -> None:
        self.strength, self._friendly, self._hostile = maw.strength, maw._friendly, maw._hostile
        self.attack = MOBILE_ATTACK * (1 + self.strength)

    def _is_dying(self) -> bool:
        return self.health <= 0 or self.refusals >= REFUSALS or self.fullness < -STARVING
