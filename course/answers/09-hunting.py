# %%
# RIGHT next_alert
def next_alert(state, distance):
    if state == "calm":
        return "wary" if distance < 5 else "calm"
    if state == "alarmed":
        return "wary" if distance > 2 else "alarmed"
    if distance < 2:
        return "alarmed"
    return "calm" if distance > 5 else "wary"


# %%
# WRONG next_alert: present state
def next_alert(state, distance):
    if distance <= 1:
        return "alarmed"
    elif distance <= 4:
        return "wary"
    return "calm"


# %%
# WRONG next_alert: no arrow applies
def next_alert(state, distance):
    if state == "calm" and distance <= 4:
        return "wary"
    elif state == "wary" and distance <= 1:
        return "alarmed"
    elif state == "wary" and distance >= 6:
        return "calm"
    elif state == "alarmed" and distance >= 3:
        return "wary"


# %%
# RIGHT Ranger
class Ranger(Hunter):
    way: int = 0
    rest: int = 0

    def step(self):
        if self.rest > 0:
            self.rest -= 1
        elif (self.way == 0 and self.x >= 11) or (self.way == 180 and self.x <= 3):
            self.way, self.rest = 180 - self.way, 4
        else:
            self.heading = self.way
            self.forward()


# %%
# WRONG Ranger, earns 1.3: whenever a rest begins
class Ranger(Hunter):
    way: int = 0
    resting: bool = False
    timer: int = 0

    def step(self):
        if self.resting:
            self.timer += 1
            self.resting = self.timer < 4
        else:
            self.heading = self.way
            self.forward()
            if self.x in (3, 11):
                self.way, self.resting = 180 - self.way, True


# %%
# WRONG Ranger, earns 0: Set `self.heading`
class Ranger(Hunter):
    def step(self):
        self.forward()
        if self.x in (3, 11):
            self.turn(180)


# %%
# RIGHT Warden
class Warden(Hunter):
    state: str = "east"
    before: str = "east"

    def step(self):
        wolf = self.nearest(Wolf, where=lambda wolf: wolf.hungry and self.distance(wolf) <= 3)
        if self.state == "fight":
            if wolf:
                self.face(wolf)
                self.shoot()
            else:
                self.state = self.before
        elif wolf:
            self.before, self.state = self.state, "fight"
        elif self.state == "east" and self.x == 11:
            self.state = "west"
        elif self.state == "west" and self.x == 3:
            self.state = "east"
        else:
            self.heading = 0 if self.state == "east" else 180
            self.forward()


# %%
# WRONG Warden, earns 1.3: Remember the direction
class Warden(Hunter):
    state: str = "east"

    def step(self):
        wolf = self.nearest(Wolf, within=3, where=lambda wolf: wolf.hungry)
        if wolf:
            self.state = "fight"
            self.face(wolf)
            self.shoot()
            return
        if self.state == "fight" or self.x == 3:
            self.state = "east"
        if self.x == 11:
            self.state = "west"
        self.heading = 0 if self.state == "east" else 180
        self.forward()


# %%
# WRONG Warden, earns 1.3: Look only for wolves
class Warden(Hunter):
    way: int = 0

    def step(self):
        wolf = self.nearest(Wolf, within=3)
        if wolf:
            self.face(wolf)
            self.shoot()
        else:
            self.heading = self.way
            self.forward()
            if self.x in (3, 11):
                self.way = 180 - self.way


# %%
# RIGHT worst_wolf
def worst_wolf(hunter):
    hares = hunter.nearby(Hare)
    wolves = [wolf for wolf in hunter.nearby(Wolf) if wolf.hungry]
    if not hares or not wolves:
        return None
    gaps = [min([hare.distance(wolf) for hare in hares]) for wolf in wolves]
    return wolves[gaps.index(min(gaps))]


# %%
# WRONG worst_wolf, earns 0: every pair
def worst_wolf(hunter):
    return hunter.nearest(Wolf, where=lambda wolf: wolf.hungry)


# %%
# WRONG worst_wolf, earns 1.3: `hungry` counts
def worst_wolf(hunter):
    worst, smallest = None, 1000
    for wolf in hunter.nearby(Wolf):
        for hare in hunter.nearby(Hare):
            if wolf.distance(hare) < smallest:
                worst, smallest = wolf, wolf.distance(hare)
    return worst


# %%
# RIGHT small_step
def small_step(hares, wolves, dt):
    return [
        hares * (1 + dt * (BIRTH - PREDATION * wolves)),
        wolves * (1 + dt * (GAIN * hares - DEATH)),
    ]


# %%
# WRONG small_step: both changes before
def small_step(hares, wolves, dt):
    hares += dt * (BIRTH * hares - PREDATION * hares * wolves)
    wolves += dt * (GAIN * hares * wolves - DEATH * wolves)
    return hares, wolves


# %%
# WRONG small_step: whole change by `dt`
def small_step(hares, wolves, dt):
    new_hares = hares + dt * BIRTH * hares - PREDATION * hares * wolves
    new_wolves = wolves + dt * GAIN * hares * wolves - DEATH * wolves
    return new_hares, new_wolves


# %%
# RIGHT swing_starts
def swing_starts(counts, low, high):
    was_low, ticks = False, []
    for tick, count in enumerate(counts):
        if count > high and was_low:
            ticks += [tick]
        was_low = count < low or (was_low and count <= high)
    return ticks


# %%
# WRONG swing_starts, earns 0.7: A dip
def swing_starts(counts, low, high):
    return [tick for tick in range(1, len(counts)) if counts[tick - 1] <= high < counts[tick]]


# %%
# WRONG swing_starts, earns 0: only when the state changes
def swing_starts(counts, low, high):
    return [tick for tick in range(len(counts)) if counts[tick] > high]


# %%
# WRONG swing_starts, earns 1.4: changes nothing
def swing_starts(counts, low, high):
    state, starts = "many", []
    for tick in range(len(counts)):
        if counts[tick] <= low:
            state = "few"
        elif state == "few" and counts[tick] >= high:
            state = "many"
            starts.append(tick)
    return starts


# %%
# WRONG Ranger, earns 1.3: first wrong number
class Ranger(Hunter):
    way: int = 0
    rest: int = 0

    def step(self):
        if self.rest > 0:
            self.rest -= 1
        else:
            self.heading = self.way
            self.forward()
            if self.x > 11 or self.x < 3:
                self.way, self.rest = 180 - self.way, 4


# %%
# WRONG Warden, earns 0: first wrong number
class Warden(Hunter):
    def step(self):
        self.shoot()
