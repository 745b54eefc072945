# %%
# RIGHT scent_after
def scent_after(amount, evaporation, ticks):
    stays = 1 - evaporation
    return pow(stays, ticks) * amount


# %%
# WRONG scent_after: share that stays
def scent_after(amount, evaporation, ticks):
    return amount * evaporation**ticks


# %%
# WRONG scent_after: not of the first amount
def scent_after(amount, evaporation, ticks):
    return amount - amount * evaporation * ticks


# %%
# WRONG scent_after: gets the power
def scent_after(amount, evaporation, ticks):
    return (amount * (1 - evaporation)) ** ticks


# %%
# WRONG scent_after: `return`
def scent_after(amount, evaporation, ticks):
    print(amount * (1 - evaporation) ** ticks)


# %%
# RIGHT lay_signpost
def lay_signpost(ant):
    far = ant.distance(ant.home)
    if ant.carrying and far > 30:
        ant.mark(3)
    elif ant.carrying:
        ant.mark(amount=0.1 * far)
    else:
        ant.mark(0)


# %%
# WRONG lay_signpost: with `min`
def lay_signpost(ant):
    if ant.carrying:
        ant.mark(max(ant.distance(ant.home) / 10, 3))


# %%
# WRONG lay_signpost: stops at 3
def lay_signpost(ant):
    if ant.carrying:
        ant.mark(ant.distance(ant.home) / 10)


# %%
# WRONG lay_signpost: is carrying
def lay_signpost(ant):
    ant.mark(min(ant.distance(ant.home) / 10, 3))


# %%
# WRONG lay_signpost: only marks
def lay_signpost(ant):
    if ant.carrying:
        ant.mark(min(ant.distance(ant.home) / 10, 3))
    ant.forward()


# %%
# RIGHT late_crumbs
def total_by(behaviour, tick):
    world = antsim.scenario("first-ant", seed=1, ants=10, ant=behaviour, compiled=False)
    world.run(tick)
    return world.latest["delivered"]


def late_crumbs(behaviour, warm_up=100, ticks=100):
    return total_by(behaviour, warm_up + ticks) - total_by(behaviour, warm_up)


# %%
# WRONG late_crumbs, earns 1.3: Leave out the early crumbs
def late_crumbs(behaviour, warm_up=100, ticks=100):
    world = antsim.scenario("first-ant", ant=behaviour, ants=10, seed=1)
    world.run(warm_up)
    world.run(ticks)
    return world.latest["delivered"]


# %%
# WRONG late_crumbs: `ant=behaviour`
def late_crumbs(behaviour, warm_up=100, ticks=100):
    world = antsim.scenario("first-ant", ant=forager, ants=10, seed=1)
    world.run(warm_up)
    early = world.latest["delivered"]
    world.run(ticks)
    return world.latest["delivered"] - early


# %%
# WRONG late_crumbs, earns 1.3: `ticks` more
def late_crumbs(behaviour, warm_up=100, ticks=100):
    world = antsim.scenario("first-ant", ant=behaviour, ants=10, seed=1)
    world.run(warm_up)
    early = world.latest["delivered"]
    world.run(warm_up + ticks)
    return world.latest["delivered"] - early


# %%
# WRONG late_crumbs, earns 1.4: `seed=1`
def late_crumbs(behaviour, warm_up=100, ticks=100):
    world = antsim.scenario("first-ant", ant=behaviour, ants=10)
    world.run(warm_up)
    early = world.latest["delivered"]
    world.run(ticks)
    return world.latest["delivered"] - early


# %%
# WRONG late_crumbs, earns 0: `ant=behaviour`
def late_crumbs(behaviour, warm_up=100, ticks=100):
    return 0


# %%
# RIGHT best_direction
def best_direction(ant, angle=40):
    best = 0
    if ant.smell(angle) > ant.smell(best):
        best = angle
    if ant.smell(-angle) > ant.smell(best):
        best = -angle
    return best


# %%
# RIGHT best_direction
def best_direction(ant, angle=40):
    most = max(ant.smell(angle), ant.smell(), ant.smell(-angle))
    if ant.smell() == most:
        return 0
    if ant.smell(-angle) == most:
        return -angle
    return angle


# %%
# WRONG best_direction: not a smell
def best_direction(ant, angle=40):
    return max(ant.smell(angle), ant.smell(0), ant.smell(-angle))


# %%
# WRONG best_direction, earns 1.2: beat both
def best_direction(ant, angle=40):
    if ant.smell(angle) > ant.smell(0):
        return angle
    elif ant.smell(-angle) > ant.smell(0):
        return -angle
    return 0


# %%
# WRONG best_direction, earns 1.4: ties
def best_direction(ant, angle=40):
    if ant.smell(0) > ant.smell(angle) and ant.smell(0) > ant.smell(-angle):
        return 0
    elif ant.smell(angle) > ant.smell(-angle):
        return angle
    return -angle


# %%
# WRONG best_direction, earns 1.4: parameter `angle`
def best_direction(ant, angle=40):
    if ant.smell(0) >= max(ant.smell(40), ant.smell(-40)):
        return 0
    elif ant.smell(40) > ant.smell(-40):
        return angle
    return -angle


# %%
# WRONG best_direction, earns 0: beat both
def best_direction(ant, angle=40):
    return 0


# %%
# RIGHT trailblazer
def trailblazer(ant):
    difference = ant.smell(-30) - ant.smell(30)
    if ant.blocked():
        ant.turn(150)
    elif difference != 0:
        ant.turn(20 * difference / abs(difference))
    ant.forward(1)
    ant.mark(2)


# %%
# WRONG trailblazer, earns 1.2: away from the stronger
def trailblazer(ant):
    ant.mark()
    if ant.blocked():
        ant.turn(150)
    elif ant.smell(30) > ant.smell(-30):
        ant.turn(20)
    elif ant.smell(30) < ant.smell(-30):
        ant.turn(-20)
    ant.forward()


# %%
# WRONG trailblazer, earns 1.2: smell the same
def trailblazer(ant):
    ant.mark()
    if ant.blocked():
        ant.turn(150)
    elif ant.smell(30) > ant.smell(-30):
        ant.turn(-20)
    else:
        ant.turn(20)
    ant.forward()


# %%
# WRONG trailblazer, earns 1.4: `ant.blocked()` first
def trailblazer(ant):
    ant.mark()
    if ant.smell(30) > ant.smell(-30):
        ant.turn(-20)
    elif ant.smell(30) < ant.smell(-30):
        ant.turn(20)
    elif ant.blocked():
        ant.turn(150)
    ant.forward()


# %%
# WRONG trailblazer, earns 1.4: Mark in every tick
def trailblazer(ant):
    if ant.blocked():
        ant.turn(150)
    elif ant.smell(30) > ant.smell(-30):
        ant.turn(-20)
    elif ant.smell(30) < ant.smell(-30):
        ant.turn(20)
    ant.forward()


# %%
# WRONG trailblazer, earns 0: away from the stronger
def trailblazer(ant):
    copycat(ant)


# %%
# WRONG trailblazer, earns 0: away from the stronger
def trailblazer(ant):
    ant.mark()
    ant.forward()


# %%
# RIGHT outbound
def outbound(ant):
    food = ant.nearest(Food)
    if food:
        ant.face(food)
        ant.take(food)
    else:
        ant.face_away(ant.home)
        ant.turn(best_direction(ant))
    ant.forward()


# %%
# RIGHT outbound
def outbound(ant):
    food = ant.nearest(Food)
    before = ant.distance(ant.home)
    if food:
        ant.face(food)
        ant.take(food)
    else:
        follow_scent(ant)
    ant.forward()
    if ant.distance(ant.home) < before and not food:
        ant.face_away(ant.home)


# %%
# RIGHT outbound
def outbound(ant):
    food = ant.nearest(Food)
    ant.face(ant.home)
    ant.turn(180)
    if food:
        ant.face(food)
    elif ant.smell(30) > ant.smell(-30):
        ant.turn(30)
    elif ant.smell(30) < ant.smell(-30):
        ant.turn(-30)
    ant.forward()
    if food:
        ant.take(food)


# %%
# WRONG outbound, earns 0: which way is out
def outbound(ant):
    food = ant.nearest(Food)
    if food:
        ant.face(food)
        ant.take(food)
    else:
        follow_scent(ant)
    ant.forward()


# %%
# WRONG outbound, earns 0.7: lost the street
def outbound(ant):
    food = ant.nearest(Food)
    if food:
        ant.face(food)
        ant.take(food)
    else:
        ant.face_away(ant.home)
    ant.forward()


# %%
# WRONG outbound, earns 1.4: `take` a crumb
def outbound(ant):
    ant.face_away(ant.home)
    ant.turn(best_direction(ant))
    ant.forward()


# %%
# RIGHT outbound
def outbound(ant):
    food = ant.nearest(Food)
    before = ant.distance(ant.home)
    if food:
        ant.face(food)
        ant.take(food)
        ant.forward()
    else:
        follow_scent(ant)
        ant.forward()
        if ant.distance(ant.home) < before:
            ant.turn(180)


# %%
# WRONG outbound, earns 0: which way is out
def outbound(ant):
    ant.forward()
