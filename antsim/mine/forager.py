"""The ant that stands in for the student's own. `bring_my_ant` may copy its source."""

from antsim import Ant, Food


def forager(ant: Ant) -> None:
    food = ant.nearest(Food)
    if ant.carrying:
        ant.mark()
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    elif ant.smell(30) > ant.smell(-30):
        ant.turn(15)
    elif ant.smell(-30) > ant.smell(30):
        ant.turn(-15)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()
