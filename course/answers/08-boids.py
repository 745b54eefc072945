# %%
# RIGHT capped
def capped(vector, longest):
    dx, dy = vector
    size = (dx**2 + dy**2) ** 0.5
    if size > longest:
        dx, dy = dx / size * longest, dy / size * longest
    return [dx, dy]


# %%
# WRONG capped: same factor
def capped(vector, longest):
    return (min(vector[0], longest), min(vector[1], longest))


# %%
# WRONG capped: short enough stays
def capped(vector, longest):
    return times(longest / length(vector), vector)


# %%
# RIGHT keep_together
def keep_together(boid):
    x, y = 0, 0
    others = boid.nearby(Boid)
    for other in others:
        dx, dy = boid.offset(other)
        x += dx / len(others)
        y += dy / len(others)
    return x, y


# %%
# WRONG keep_together, earns 1.3: Divide the total
def keep_together(boid):
    x, y = 0, 0
    for other in boid.nearby(Boid):
        dx, dy = boid.offset(other)
        x, y = x + dx, y + dy
    return x, y


# %%
# WRONG keep_together, earns 1.3: do not subtract positions
def keep_together(boid):
    x, y = 0, 0
    others = boid.nearby(Boid)
    for other in others:
        x += (other.x - boid.x) / len(others)
        y += (other.y - boid.y) / len(others)
    return x, y


# %%
# WRONG keep_together, earns 1.4: nobody in sight
def keep_together(boid):
    total = (0, 0)
    for other in boid.nearby(Boid):
        total = plus(total, boid.offset(other))
    return times(1 / len(boid.nearby(Boid)), total)


# %%
# RIGHT keep_pace
def keep_pace(boid):
    others = boid.nearby(Boid)
    if not others:
        return 0, 0
    vx = sum([other.vx for other in others]) / len(others)
    vy = sum([other.vy for other in others]) / len(others)
    return vx - boid.vx, vy - boid.vy


# %%
# WRONG keep_pace: Subtract the boid's own
def keep_pace(boid):
    others = boid.nearby(Boid)
    vx = sum([other.vx / len(others) for other in others])
    vy = sum([other.vy / len(others) for other in others])
    return vx, vy


# %%
# WRONG keep_pace: other way round
def keep_pace(boid):
    others = boid.nearby(Boid)
    vx = sum([(boid.vx - other.vx) / len(others) for other in others])
    vy = sum([(boid.vy - other.vy) / len(others) for other in others])
    return vx, vy


# %%
# RIGHT keep_apart
def keep_apart(boid):
    x, y = 0, 0
    for other in boid.nearby(Boid, within=4):
        dx, dy = boid.offset(other)
        gap = boid.distance(other)
        if gap != 0:
            x -= dx / gap * (4 - gap)
            y -= dy / gap * (4 - gap)
    return x, y


# %%
# WRONG keep_apart, earns 1.3: Divide the offset
def keep_apart(boid):
    total = (0, 0)
    for other in boid.nearby(Boid, within=4):
        total = plus(total, times(boid.distance(other) - 4, boid.offset(other)))
    return total


# %%
# WRONG keep_apart, earns 0.7: points away
def keep_apart(boid):
    total = (0, 0)
    for other in boid.nearby(Boid, within=4):
        total = plus(total, times(4 / boid.distance(other) - 1, boid.offset(other)))
    return total


# %%
# WRONG keep_apart, earns 1.4: distance 0
def keep_apart(boid):
    total = (0, 0)
    for other in boid.nearby(Boid, within=4):
        total = plus(total, times(1 - 4 / boid.distance(other), boid.offset(other)))
    return total


# %%
# RIGHT sidestep
def sidestep(boid, hawk):
    dx, dy = boid.offset(hawk)
    if hawk.vy * dx - hawk.vx * dy < 0:
        return hawk.heading_y, -hawk.heading_x
    return -hawk.heading_y, hawk.heading_x


# %%
# WRONG sidestep, earns 1.2: Choose the side
def sidestep(boid, hawk):
    return -hawk.heading_y, hawk.heading_x


# %%
# WRONG sidestep, earns 0: quarter turn
def sidestep(boid, hawk):
    return times(-1 / boid.distance(hawk), boid.offset(hawk))


# %%
# WRONG sidestep, earns 1.5: The velocity does not
def sidestep(boid, hawk):
    left = (-hawk.vy, hawk.vx)
    return times(-1, left) if dot(left, boid.offset(hawk)) > 0 else left


# %%
# RIGHT threshold
def threshold(xs, ys, level):
    i = 0
    while i < len(ys) and ys[i] < level:
        i += 1
    if i < len(ys):
        slope = (ys[i] - ys[i - 1]) / (xs[i] - xs[i - 1])
        return xs[i] - (ys[i] - level) / slope


# %%
# WRONG threshold, earns 1.3: right share
def threshold(xs, ys, level):
    for i in range(len(xs)):
        if ys[i] >= level:
            return xs[i]


# %%
# WRONG threshold, earns 1.3: width of this step
def threshold(xs, ys, level):
    for i in range(1, len(xs)):
        if ys[i] >= level:
            return xs[i - 1] + (level - ys[i - 1]) / (ys[i] - ys[i - 1])


# %%
# WRONG threshold, earns 1.4: exactly on the level
def threshold(xs, ys, level):
    for i in range(1, len(xs)):
        if ys[i] > level:
            return xs[i] - (ys[i] - level) / (ys[i] - ys[i - 1]) * (xs[i] - xs[i - 1])


# %%
# WRONG threshold, earns 0: two dots
def threshold(xs, ys, level):
    return xs[1]


# %%
# WRONG keep_together, earns 0: Add up
def keep_together(boid):
    return 0, 0


# %%
# WRONG keep_apart, earns 0: Divide the offset
def keep_apart(boid):
    return 0, 0
