"""The art of the laboratory: pale bridges, with dark water all round."""

from dataclasses import replace

from antsim import Glow, Looks, Oval, Sprite
from antsim.models.ants.kinds import Ant, Food, Hill
from antsim.models.ants.looks import ANT, FOOD, HILL

SCENT = "#ff7a1a"
BETTER, WORSE = "#d1380a", "#1259c3"  # in the charts

SYRUP = Sprite(  # a drop in a dish
    [
        Oval(0, 0, 2.2, 2.2, "#ffffff", bulge=-0.6, outline=0.04),
        Oval(0, 0, 1.6, 1.6, gloss=0.9, outline=0.03),
    ],
    tint_by=lambda world: world.column(Food, "sugar") > 1,
    tints=["#f6ecc0", "#d9770b"],
    turns=False,
    shadow=0.07,
    key={1: "Rich food", 0: "Poor food"},
)

BRIDGE_LOOKS = Looks(
    ground="#f1e8d2",
    grain=0.3,
    walls="#1f3a4d",
    walls_key="Water",
    glows=[Glow("trail", colours=[SCENT], faint=5, full=250, shine=0, key="Scent")],
    sprites={Hill: HILL, Food: FOOD, Ant: replace(ANT, tints=["#3a2418"], size=0.95)},
)

SOURCES_LOOKS = replace(BRIDGE_LOOKS, sprites={**BRIDGE_LOOKS.sprites, Food: SYRUP})
