# %%
# RIGHT menu
def menu(things):
    foods = []
    for thing in things:
        if isinstance(thing, Morsel):
            foods.append(thing)
    foods.sort(key=lambda food: -food.calories)
    return foods


# %%
# WRONG menu: reverse=True
def menu(things):
    foods = [thing for thing in things if isinstance(thing, Morsel)]
    return sorted(foods, key=lambda food: food.calories)


# %%
# WRONG menu: gives their `calories`
def menu(things):
    return [thing for thing in things if isinstance(thing, Morsel)]


# %%
# RIGHT best_errand
def best_errand(maw):
    best, most = None, 0
    for fact in maw.facts:
        if isinstance(fact.thing, Morsel) and maw.idle >= fact.thing.weight:
            utility = fact.thing.calories / fact.thing.weight / (maw.distance(fact.place) + 1)
            if utility > most:
                best, most = fact.thing, utility
    return best


# %%
# WRONG best_errand, earns 1.3: Mind the brackets
def best_errand(maw):
    foods = [fact.thing for fact in maw.facts if isinstance(fact.thing, Morsel)]
    foods = [food for food in foods if food.weight <= maw.idle]
    if foods:
        return max(foods, key=lambda food: food.calories / food.weight * (1 + maw.distance(food)))


# %%
# WRONG best_errand, earns 0.7: weighs more
def best_errand(maw):
    foods = [fact.thing for fact in maw.facts if isinstance(fact.thing, Morsel)]
    return max(foods, key=lambda food: food.calories / food.weight / (1 + maw.distance(food)))


# %%
# WRONG best_errand, earns 1.4: before `max`
def best_errand(maw):
    foods = [fact.thing for fact in maw.facts if isinstance(fact.thing, Morsel)]
    foods = [food for food in foods if food.weight <= maw.idle]
    return max(foods, key=lambda food: food.calories / food.weight / (1 + maw.distance(food)))


# %%
# RIGHT triage
def triage(maw):
    post = sorted(maw.receive(), key=lambda message: -message.sender.refusals)
    meals = (maw.store - 10) // maw.meal
    for message in post:
        if message.topic != "ask for food":
            continue
        if meals > 0:
            maw.feed(message.sender)
        else:
            maw.refuse(message.sender)
        meals -= 1


# %%
# WRONG triage, earns 1.3: count what is left
def triage(maw):
    askers = [message.sender for message in maw.receive() if message.topic == "ask for food"]
    for mobile in sorted(askers, key=lambda mobile: -mobile.refusals):
        if maw.store - maw.meal >= 10:
            maw.feed(mobile)
        else:
            maw.refuse(mobile)


# %%
# WRONG triage, earns 1.3: the most first
def triage(maw):
    askers = [message.sender for message in maw.receive() if message.topic == "ask for food"]
    left = maw.store
    for mobile in sorted(askers, key=lambda mobile: mobile.refusals):
        left -= maw.meal
        if left >= 10:
            maw.feed(mobile)
        else:
            maw.refuse(mobile)


# %%
# WRONG triage, earns 1.4: those that you do not feed
def triage(maw):
    askers = [message.sender for message in maw.receive() if message.topic == "ask for food"]
    left = maw.store
    for mobile in sorted(askers, key=lambda mobile: -mobile.refusals):
        left -= maw.meal
        if left >= 10:
            maw.feed(mobile)


# %%
# RIGHT creep_up
def creep_up(mobile, task):
    for enemy in mobile.nearby(Enemy):
        if mobile.distance(enemy) < 4:
            return GIVE_UP
    is_there = mobile.distance(task.about) < 5
    if not is_there:
        mobile.face(task.about)
        mobile.forward(1)
    return is_there


# %%
# WRONG creep_up: `within=3` counts
def creep_up(mobile, task):
    if mobile.nearest(Enemy):
        return GIVE_UP
    if mobile.distance(task.about) <= 4:
        return True
    mobile.face(task.about)
    mobile.forward()
    return False


# %%
# WRONG creep_up: third case only
def creep_up(mobile, task):
    mobile.face(task.about)
    mobile.forward()
    if mobile.nearest(Enemy, within=3):
        return GIVE_UP
    return mobile.distance(task.about) <= 4


# %%
# RIGHT pounce
def pounce(maw):
    if maw.formations:
        return
    for victim in sorted(maw.others, key=lambda other: other.mobiles)[:1]:
        size = 3 + victim.mobiles * 2
        if size <= maw.idle:
            maw.send_formation("raid", victim, size)


# %%
# WRONG pounce, earns 1.3: `maw.formations` holds
def pounce(maw):
    if maw.others:
        victim = min(maw.others, key=lambda other: other.mobiles)
        if maw.idle >= 2 * victim.mobiles + 3:
            maw.send_formation("raid", victim, 2 * victim.mobiles + 3)


# %%
# WRONG pounce, earns 1.4: just as many
def pounce(maw):
    if maw.others and not maw.formations:
        victim = min(maw.others, key=lambda other: other.mobiles)
        if maw.idle >= 2 * victim.mobiles + 3:
            maw.send_formation("raid", victim, maw.idle)


# %%
# RIGHT rate_ratio
def rate_ratio(table, column):
    rates = {}
    for setting in ["friendly", "deadly"]:
        rows = table[table["setting"] == setting]
        rates[setting] = rows[column].mean() / rows["ticks"].mean()
    return rates["deadly"] / rates["friendly"]


# %%
# WRONG rate_ratio, earns 0: add up the `ticks`
def rate_ratio(table, column):
    deadly = table[table["setting"] == "deadly"]
    friendly = table[table["setting"] == "friendly"]
    return deadly[column].mean() / friendly[column].mean()


# %%
# WRONG rate_ratio, earns 1.4: upside down
def rate_ratio(table, column):
    sums = table.groupby("setting").sum()
    rates = sums[column] / sums["ticks"]
    return rates["friendly"] / rates["deadly"]


# %%
# WRONG best_errand, earns 1.3: the `1 +`
def best_errand(maw):
    foods = [fact.thing for fact in maw.facts if isinstance(fact.thing, Morsel)]
    foods = [food for food in foods if food.weight <= maw.idle]
    if foods:
        return max(foods, key=lambda food: food.calories / (food.weight * maw.distance(food)))


# %%
# WRONG best_errand, earns 0: whole formula
def best_errand(maw):
    return maw.nearest(Morsel)


# %%
# WRONG triage, earns 1.4: all those that you do not feed
def triage(maw):
    askers = [message.sender for message in maw.receive() if message.topic == "ask for food"]
    left = maw.store
    for mobile in sorted(askers, key=lambda mobile: -mobile.refusals):
        left -= maw.meal
        if left >= 10:
            maw.feed(mobile)
        elif mobile.refusals == 0:
            maw.refuse(mobile)


# %%
# WRONG triage, earns 0: `topic`
def triage(maw):
    for message in maw.receive():
        maw.feed(message.sender)


# %%
# WRONG pounce, earns 1.3: is empty
def pounce(maw):
    victim = min(maw.others, key=lambda other: other.mobiles)
    if not maw.formations and maw.idle >= 2 * victim.mobiles + 3:
        maw.send_formation("raid", victim, 2 * victim.mobiles + 3)


# %%
# WRONG rate_ratio, earns 1.3: Only then divide
def rate_ratio(table, column):
    rates = (table[column] / table["ticks"]).groupby(table["setting"]).mean()
    return rates["deadly"] / rates["friendly"]
