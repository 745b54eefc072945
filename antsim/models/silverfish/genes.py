"""The six genes, how they mutate, and the species that they make.

The genes, their letters and the five bands are the paper's. The ranges and steps are ours.
"""

from typing import Any

from antsim import Agent, Ruled

Gene = tuple[int, int, int]  # its least value, its greatest, and its largest step in a mutation

SPEED = (1, 5, 1)  # S: passes through the automaton in a tick
LIFESPAN = (200, 999, 160)  # L: the age at which it dies
FEAR = (0, 29, 6)  # D: the distance from the light within which it is scared
APPETITE = (50, 249, 40)  # E: the energy that it needs to breed
DARING = (0, 99, 20)  # B: the energy below which it ignores its fear
MATURITY = (10, 209, 40)  # T: the age from which it can breed

GENES = {
    "speed": SPEED,
    "lifespan": LIFESPAN,
    "fear": FEAR,
    "appetite": APPETITE,
    "daring": DARING,
    "maturity": MATURITY,
}
LETTERS = "SLDEBT"
BANDS = ("<<", "<", "", ">", ">>")
# For each gene, a word for each band but the middle one.
WORDS = {
    "speed": ("sluggish", "slow", "", "fast", "racing"),
    "lifespan": ("frail", "short-lived", "", "long-lived", "ageless"),
    "fear": ("fearless", "calm", "", "shy", "timid"),
    "appetite": ("frugal", "thrifty", "", "hungry", "greedy"),
    "daring": ("cautious", "careful", "", "daring", "reckless"),
    "maturity": ("breeds very young", "breeds young", "", "breeds late", "breeds very late"),
}
MEANINGS = {
    "speed": "Speed",
    "lifespan": "Lifespan",
    "fear": "Fear",
    "appetite": "Food to breed",
    "daring": "Daring",
    "maturity": "Age to breed",
}
SPECIES = len(BANDS) ** len(GENES)


class Genome(Agent):
    """Something with the six genes. Its speed is the `speed` that every agent has."""

    lifespan: Ruled[int] = 0  # the age at which it dies
    fear: Ruled[int] = 0  # the distance from the light within which it is scared
    appetite: Ruled[int] = 0  # the energy that it needs to breed
    daring: Ruled[int] = 0  # the energy below which it ignores its fear
    maturity: Ruled[int] = 0  # the age from which it can breed
    species: Ruled[int] = 0  # a number that its genes decide
    shown = ("species_name", "tag")

    @property
    def species_name(self) -> str:
        """Its species in words."""
        return ", ".join(traits_of(self.species)) or "normal"

    @property
    def tag(self) -> str:
        """A short name for its species."""
        return tag_of(self.species)

    def mutate(self) -> None:
        """Only for rules: change each gene with the world's chance of mutation."""
        self.speed = self.mutated(int(self.speed), SPEED)
        self.lifespan = self.mutated(self.lifespan, LIFESPAN)
        self.fear = self.mutated(self.fear, FEAR)
        self.appetite = self.mutated(self.appetite, APPETITE)
        self.daring = self.mutated(self.daring, DARING)
        self.maturity = self.mutated(self.maturity, MATURITY)
        self.species = species_of(
            int(self.speed), self.lifespan, self.fear, self.appetite, self.daring, self.maturity
        )

    def mutated(self, value: int, gene: Gene) -> int:
        """A step up is as likely as the same step down. One that leaves the range is not taken.

        Stopping it at the bound would pile genes up there, and wrapping it round would turn the
        slowest into the fastest.
        """
        if self.random() >= self.world.mutation:
            return value
        low, high, largest = gene
        step = 1 + int(self.random(0, largest))
        new = value + step if self.random() < 0.5 else value - step
        return new if low <= new <= high else value


def band(value: Any, gene: Gene) -> Any:
    """The fifth of its range that a value lies in, from 0 to 4."""
    low, high, _ = gene
    return (value - low) * 5 // (high - low + 1)


def species_of(
    speed: Any, lifespan: Any, fear: Any, appetite: Any, daring: Any, maturity: Any
) -> Any:
    """A number whose six digits, in base 5, are the genes' bands. It works on arrays too."""
    number = band(speed, SPEED)
    number = 5 * number + band(lifespan, LIFESPAN)
    number = 5 * number + band(fear, FEAR)
    number = 5 * number + band(appetite, APPETITE)
    number = 5 * number + band(daring, DARING)
    return 5 * number + band(maturity, MATURITY)


def bands_of(species: int) -> list[int]:
    return [species // 5**place % 5 for place in reversed(range(len(GENES)))]


def tag_of(species: int) -> str:
    """`S>> L<` is very fast and short-lived. Genes in the middle band are left out."""
    marks = zip(LETTERS, bands_of(species), strict=True)
    return " ".join(letter + BANDS[band] for letter, band in marks if BANDS[band]) or "Normal"


def traits_of(species: int) -> list[str]:
    """The same in words, with the most extreme genes first."""
    genes = sorted(zip(GENES, bands_of(species), strict=True), key=lambda gene: -abs(gene[1] - 2))
    return [WORDS[name][band] for name, band in genes if WORDS[name][band]]


def gains_of(species: int) -> list[str]:
    """By how many bands each gene lies above its least, with the largest gain first."""
    genes = sorted(zip(GENES, bands_of(species), strict=True), key=lambda gene: -gene[1])
    return [f"{MEANINGS[name].lower()} +{band}" for name, band in genes if band] or ["the original"]
