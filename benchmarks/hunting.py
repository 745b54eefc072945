"""The long statistical runs of the hunt and the large forest: `python -m benchmarks.hunting`."""

import numpy as np
import pandas

from antsim.experiments import summarise, sweep
from antsim.models.hunting import Hunter, Hunting, Wolf
from antsim.models.hunting.behaviours import autopilot
from antsim.models.hunting.equations import fit
from tests.helpers.phenomena import stand_still, swing

GAMES, FORESTS = range(2000, 2200), range(2000, 2030)  # no default was tuned on these seeds
TICKS, SETTLING = 1500, 200


def stand_and_shoot(hunter):
    wolf = hunter.nearest(Wolf, within=hunter.bullet_range + 1, where=lambda wolf: wolf.hungry)
    if wolf:
        hunter.face(wolf)
        hunter.shoot()


class LateKeys(Hunting):
    """A script at the keys. Each press comes a tick late, and three in ten are left out."""

    by_hand = True
    next_key = ""

    def update(self):
        super().update()
        if self.next_key:
            getattr(self, self.next_key)()
        self.next_key = self.choose_key() if self.random() < 0.7 else ""

    def choose_key(self):
        hunter = self.agents(Hunter)[0]
        hungry = [wolf for wolf in self.agents(Wolf) if wolf.hungry]
        if not hungry:
            return ""
        wolf = min(hungry, key=hunter.distance)
        if hunter.ready and hunter.distance(wolf) <= self.bullet_range + 1:
            return "shoot"
        return key_along(*np.multiply(hunter.offset(wolf), 1 if hunter.ready else -1))


class Newcomer(LateKeys):
    """As late and as forgetful, it only does what the game's goal says."""

    def choose_key(self):
        hunter, wolves = self.agents(Hunter)[0], self.agents(Wolf)
        if any(wolf.in_crosshairs for wolf in wolves):
            return "shoot"
        hungry = [wolf for wolf in wolves if wolf.hungry]
        is_threatened = any(wolf.growling for wolf in hungry)
        if not (is_threatened or (hungry and hunter.ready)):
            return ""
        dx, dy = np.multiply(
            hunter.offset(min(hungry, key=hunter.distance)), -1 if is_threatened else 1
        )
        return key_along(dx, dy)


def key_along(dx, dy):
    if abs(dx) > abs(dy):
        return "right" if dx > 0 else "left"
    return "up" if dy > 0 else "down"


def report(table, measures, by=None):
    for measure in measures:
        print(f"\n{measure}\n{summarise(table, measure, by=by).round(2).to_string(index=False)}")


def games():
    hunters = [stand_still, stand_and_shoot, autopilot]
    table = pandas.concat(
        [
            sweep("hunting", vary={"hunter": hunters}, seeds=GAMES, workers=1),
            sweep(LateKeys, seeds=GAMES, workers=1).assign(hunter="late keys"),
            sweep(Newcomer, seeds=GAMES, workers=1).assign(hunter="newcomer"),
        ],
        ignore_index=True,
    )
    report(table, ["won", "score", "wolves_shot", "lives"], by="hunter")


def forests(courting):
    table = sweep(
        "large-forest", seeds=FORESTS, ticks=TICKS, history=True, workers=1, courting=courting
    )
    runs = [run[SETTLING:] for _, run in table.groupby("seed")]
    alive = [run for run in runs if run.wolves.all() and run.hares.all()]
    print(f"\ncourting={courting}: both kinds live to the end in {len(alive)} of {len(runs)} runs")
    print(table.groupby("seed")[["hares", "wolves"]].last().describe().round())
    return alive


def main():
    games()
    forests(courting=0)
    swings = pandas.DataFrame(
        swing(run) | {"period of the fit": fit(run).period} for run in forests(courting=7)
    )
    report(swings, swings.columns)
    print(f"\nThe lag goes from {swings.lag.min()} to {swings.lag.max()} ticks.")


if __name__ == "__main__":
    main()
