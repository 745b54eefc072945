# %%
# RIGHT creeper
def creeper(ant):
    quarter = 1 / 4
    ant.forward(quarter)


# %%
# WRONG creeper: length of the step
def creeper(ant):
    ant.forward(4)


# %%
# WRONG creeper: `ant.forward` needs brackets
def creeper(ant):
    ant.mark()
    ant.forward


# %%
# WRONG creeper: Leave out `turn`
def creeper(ant):
    ant.turn(6)
    ant.forward(0.25)


# %%
# RIGHT lap_runner
def lap_runner(ant):
    ant.forward(1)
    ant.turn(-7.5)


# %%
# RIGHT lap_runner
def lap_runner(ant):
    ant.turn(360 - 360 / 48)
    ant.forward()


# %%
# WRONG lap_runner: negative angle
def lap_runner(ant):
    ant.turn(360 / 48)
    ant.forward()


# %%
# WRONG lap_runner: Share the 360
def lap_runner(ant):
    ant.turn(-48)
    ant.forward()


# %%
# WRONG lap_runner: do not round
def lap_runner(ant):
    ant.turn(-7)
    ant.forward()


# %%
# WRONG lap_runner: full step
def lap_runner(ant):
    ant.turn(-7.5)
    ant.forward(0.25)


# %%
# RIGHT turn_for_radius
def turn_for_radius(radius):
    return 180 / 3.14159 / radius


# %%
# RIGHT turn_for_radius
def turn_for_radius(radius):
    return turn_for_lap(6.28 * radius)


# %%
# WRONG turn_for_radius, earns 1.5: `return`
def turn_for_radius(radius):
    print(360 / (2 * 3.14 * radius))


# %%
# WRONG turn_for_radius: brackets
def turn_for_radius(radius):
    return 360 / 2 * 3.14 * radius


# %%
# WRONG turn_for_radius, earns 0: parameter `radius`
def turn_for_radius(radius):
    return 5.73


# %%
# WRONG turn_for_radius: Share a whole turn
def turn_for_radius(radius):
    return 2 * 3.14 * radius / 360


# %%
# WRONG turn_for_radius, earns 1: Share a whole turn
def turn_for_radius(radius):
    return 360 / radius / 3.14


# %%
# WRONG turn_for_radius, earns 0: parameter `radius`
def turn_for_radius(radius):
    return radius


# %%
# RIGHT stumbler
def stumbler(ant):
    length = 0.5 + ant.random(0, 0.5)
    ant.forward(length)
    ant.turn(10)
    ant.turn(ant.random(-20, 20))


# %%
# RIGHT stumbler
def stumbler(ant):
    ant.turn(ant.random(30, -10))
    ant.forward(ant.random(1, 0.5))


# %%
# WRONG stumbler, earns 1.3: Right is negative
def stumbler(ant):
    ant.turn(ant.random(10, 30))
    ant.forward(ant.random(0.5, 1))


# %%
# WRONG stumbler: Right is negative
def stumbler(ant):
    ant.turn(ant.random(-30, 10))
    ant.forward(ant.random(0.5, 1))


# %%
# WRONG stumbler, earns 1.3: random argument of its own
def stumbler(ant):
    ant.turn(ant.random(-10, 30))
    ant.forward()


# %%
# WRONG stumbler: Give `turn`
def stumbler(ant):
    ant.random(-10, 30)
    ant.forward(ant.random(0.5, 1))


# %%
# RIGHT stumbler
def stumbler(ant):
    ant.turn(ant.random(0, 30) - ant.random(0, 10))
    ant.forward(ant.random(0.5, 1))


# %%
# RIGHT stumbler
def stumbler(ant):
    import random

    ant.turn(random.randint(-10, 30))
    ant.forward(random.randint(50, 100) / 100)


# %%
# WRONG stumbler, earns 1.3: ends of the range
def stumbler(ant):
    ant.turn(ant.random(-5, 25))
    ant.forward(ant.random(0.5, 1))


# %%
# WRONG stumbler, earns 1.3: ends of the range
def stumbler(ant):
    ant.turn(ant.random(-180, 180))
    ant.forward(ant.random(0.5, 1))


# %%
# WRONG stumbler, earns 0: ends of the range
def stumbler(ant):
    ant.turn(ant.random(-20, 20))
    ant.forward()


# %%
# RIGHT careful_walker
def careful_walker(ant):
    wall = ant.blocked(0, 1)
    if wall:
        ant.turn(270)
        ant.forward(0)
    else:
        ant.forward(1)


# %%
# WRONG careful_walker, earns 1.3: belongs to `else`
def careful_walker(ant):
    if ant.blocked():
        ant.turn(-90)
    ant.forward()


# %%
# WRONG careful_walker, earns 1.3: negative
def careful_walker(ant):
    if ant.blocked():
        ant.turn(90)
    else:
        ant.forward()


# %%
# WRONG careful_walker: `ant.blocked` needs brackets
def careful_walker(ant):
    if ant.blocked:
        ant.turn(-90)
    else:
        ant.forward()


# %%
# WRONG careful_walker, earns 0: Turn by 90
def careful_walker(ant):
    ant.forward()


# %%
# WRONG careful_walker, earns 0: Turn by 90
def careful_walker(ant):
    bouncer(ant)


# %%
# RIGHT racer
def racer(ant):
    if ant.blocked(45, 6):
        ant.turn(-30)
    elif ant.blocked(-45, 6):
        ant.turn(30)
    ant.forward()


# %%
# RIGHT racer
def racer(ant):
    if ant.blocked(-45, 8):
        ant.turn(25)
    elif ant.blocked(45, 8):
        ant.turn(-25)
    ant.forward()


# %%
# RIGHT racer
def racer(ant):
    ant.forward()
    if ant.blocked(45, 8):
        ant.turn(-30)
    elif ant.blocked(-45, 8):
        ant.turn(30)


# %%
# WRONG racer, earns 0: more gently
def racer(ant):
    if ant.blocked():
        ant.turn(140)
    ant.forward()


# %%
# WRONG racer, earns 1.3: on each side
def racer(ant):
    if ant.blocked(0, 8):
        ant.turn(30)
    ant.forward()


# %%
# WRONG racer, earns 1.3: both feelers
def racer(ant):
    left = ant.blocked(45, 6)
    right = ant.blocked(-45, 6)
    if left:
        ant.turn(-30)
    if right:
        ant.turn(30)
    ant.forward()


# %%
# WRONG racer, earns 0: only when a feeler
def racer(ant):
    ant.turn(20)
    ant.forward()


# %%
# WRONG racer: No brakes
def racer(ant):
    if ant.blocked(0, 4):
        ant.turn(30)
    else:
        ant.forward()


# %%
# WRONG racer, earns 1.4: more gently
def racer(ant):
    if ant.blocked(45, 8):
        ant.turn(-45)
    elif ant.blocked(-45, 8):
        ant.turn(45)
    ant.forward()


# %%
# WRONG racer, earns 0: drove straight in
def racer(ant):
    ant.forward()
