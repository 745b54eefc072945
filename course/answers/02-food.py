# %%
# RIGHT must_go_home
def must_go_home(carrying, energy, meal):
    if carrying:
        return True
    elif energy >= 30:
        return False
    else:
        return meal


# %%
# WRONG must_go_home: brackets
def must_go_home(carrying, energy, meal):
    return (carrying or energy < 30) and meal


# %%
# WRONG must_go_home: not below 30
def must_go_home(carrying, energy, meal):
    return carrying or (energy <= 30 and meal)


# %%
# WRONG must_go_home: That is an `and`
def must_go_home(carrying, energy, meal):
    return carrying or energy < 30 or meal


# %%
# WRONG must_go_home: Always `return`
def must_go_home(carrying, energy, meal):
    if carrying or (energy < 30 and meal):
        return True


# %%
# RIGHT square_walker
def square_walker(ant):
    ant.forward()
    if (ant.age + 1) % 12 == 0:
        ant.turn(90)


# %%
# RIGHT square_walker
def square_walker(ant):
    if ant.age % 12 == 0 and ant.age > 0:
        ant.turn(90)
    ant.forward()


# %%
# WRONG square_walker: remainder
def square_walker(ant):
    if ant.age == 12:
        ant.turn(90)
    ant.forward()


# %%
# WRONG square_walker: remainder
def square_walker(ant):
    if ant.age % 12:
        ant.turn(90)
    ant.forward()


# %%
# WRONG square_walker: outside the `if`
def square_walker(ant):
    if ant.age % 12 == 0:
        ant.turn(90)
    else:
        ant.forward()


# %%
# RIGHT limit_turn
def limit_turn(degrees, most):
    if abs(degrees) <= most:
        return degrees
    elif degrees > 0:
        return most
    else:
        return -most


# %%
# WRONG limit_turn: below `-most`
def limit_turn(degrees, most):
    return min(degrees, most)


# %%
# WRONG limit_turn: with its sign
def limit_turn(degrees, most):
    return min(abs(degrees), most)


# %%
# WRONG limit_turn: no `return`
def limit_turn(degrees, most):
    if degrees > most:
        return most
    elif degrees < -most:
        return -most


# %%
# RIGHT food_guard
def food_guard(ant):
    food = ant.nearest(Food)
    if food:
        ant.face(food)
    if food and ant.touches(food):
        ant.say("Mine!")
    else:
        ant.forward()


# %%
# WRONG food_guard, earns 1.3: no `forward` may run
def food_guard(ant):
    food = ant.nearest(Food)
    if food:
        ant.face(food)
    ant.forward()


# %%
# WRONG food_guard, earns 1.4: When `food` is `None`
def food_guard(ant):
    food = ant.nearest(Food)
    if food and not ant.touches(food):
        ant.face(food)
        ant.forward()


# %%
# WRONG food_guard, earns 1.3: Face the food first
def food_guard(ant):
    food = ant.nearest(Food)
    if not food or not ant.touches(food):
        ant.forward()


# %%
# WRONG food_guard, earns 0: Face the food first
def food_guard(ant):
    ant.forward()


# %%
# WRONG food_guard, earns 0: When `food` is `None`
def food_guard(ant):
    ant.say("Mine!")


# %%
# RIGHT thrifty_fetcher
def thrifty_fetcher(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.forward()
        ant.drop()
    elif not food or food.amount <= 5:
        ant.turn(ant.random(-30, 30))
        ant.forward()
    elif ant.touches(food):
        ant.take(food)
    else:
        ant.face(food)
        ant.forward()


# %%
# WRONG thrifty_fetcher, earns 1.3: more than 5
def thrifty_fetcher(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food and food.amount >= 5:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


# %%
# WRONG thrifty_fetcher, earns 1.3: not even `face`
def thrifty_fetcher(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        if food.amount > 5:
            ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


# %%
# WRONG thrifty_fetcher: what the error says
def thrifty_fetcher(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food.amount > 5 and food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


# %%
# RIGHT thrifty_fetcher
def thrifty_fetcher(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food and food.amount > 5:
        ant.face(food)
        ant.take(food)
    else:
        ant.turn(ant.random(-180, 180))
    ant.forward()


# %%
# WRONG thrifty_fetcher, earns 0: more than 5
def thrifty_fetcher(ant):
    fetcher(ant)


# %%
# WRONG thrifty_fetcher, earns 0: `take` a crumb
def thrifty_fetcher(ant):
    ant.forward()


# %%
# RIGHT shuttle
def shuttle(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.touches(ant.home):
        ant.face_away(ant.home)
    ant.forward()


# %%
# RIGHT shuttle
def shuttle(ant):
    food = ant.nearest(Food)
    if ant.carrying and ant.touches(ant.home):
        ant.drop()
        ant.turn(-180)
    elif ant.carrying:
        ant.face(ant.home)
        ant.forward()
    elif food and ant.touches(food):
        ant.take(food)
    else:
        if food:
            ant.face(food)
        ant.forward()


# %%
# WRONG shuttle, earns 1: turn round exactly once
def shuttle(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    ant.forward()


# %%
# WRONG shuttle, earns 2: turn round exactly once
def shuttle(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.touches(ant.home):
        ant.turn(180)
    ant.forward()


# %%
# WRONG shuttle: never arrived
def shuttle(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
        ant.turn(180)
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    ant.forward()


# %%
# WRONG shuttle, earns 2: Leave out `mark`
def shuttle(ant):
    ant.mark()
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
        if ant.touches(ant.home):
            ant.turn(180)
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    ant.forward()


# %%
# WRONG shuttle, earns 0: walk straight
def shuttle(ant):
    fetcher(ant)


# %%
# WRONG shuttle, earns 1: walk straight
def shuttle(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
        if ant.touches(ant.home):
            ant.turn(180)
    elif food:
        ant.face(food)
        ant.take(food)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()
