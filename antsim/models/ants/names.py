"""Names for ants, their peoples and colonies. The same numbers always give the same name."""

from antsim.modelling import makes_text

COLONIES = ("Blue", "Red", "Green", "Slate", "Bronze", "Plum", "Teal", "Olive")
STARTS = ("B", "Br", "D", "F", "G", "Gr", "H", "K", "L", "M", "N", "P", "R", "S", "T", "V", "Z")
VOWELS = ("a", "e", "i", "o", "u", "ei", "au")
MIDDLES = ("b", "d", "g", "l", "ll", "m", "n", "nd", "r", "rt", "s", "v")
ENDS = ("a", "ia", "ie", "ine", "o", "ix", "ette", "ika")
FEATURES = ("Sand", "Crumb", "Dune", "Moss", "Pebble", "Thorn", "Amber", "Clover", "Dust", "Fern")
TRADES = ("runner", "digger", "bearer", "finder", "keeper", "marcher", "biter", "builder")


def pick(number: int, *lists: tuple[str, ...]) -> str:
    """One piece from each list, chosen by the digits of a number."""
    word = ""
    for pieces in lists:
        number, digit = divmod(number, len(pieces))
        word += pieces[digit]
    return word


def first_name(seed: int, ant_id: int) -> str:
    # Steps of a large prime visit all 11,424 names before one comes again.
    return pick(seed + 7919 * ant_id, STARTS, VOWELS, MIDDLES, ENDS)


def family_name(seed: int, colony: int, people: int) -> str:
    return pick(seed + 13 * colony + 27 * people, FEATURES, TRADES)


@makes_text
def full_name(seed: int, ant_id: int, colony: int, people: int) -> str:
    return f"{first_name(seed, ant_id)} {family_name(seed, colony, people)}"
