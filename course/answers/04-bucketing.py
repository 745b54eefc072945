# %%
# RIGHT seen_naively
import math


def seen_naively(looker, ants):
    found = []
    for number in range(len(ants)):
        other = ants[number]
        gap = math.sqrt((other.x - looker.x) ** 2 + (other.y - looker.y) ** 2)
        if other.id != looker.id and gap < looker.sight:
            found = [other, *found]
    return found


# %%
# WRONG seen_naively: Leave it out
def seen_naively(looker, ants):
    return [ant for ant in ants if looker.distance(ant) <= looker.sight]


# %%
# WRONG seen_naively: after the whole loop
def seen_naively(looker, ants):
    found = []
    for ant in ants:
        if ant != looker and looker.distance(ant) <= looker.sight:
            found.append(ant)
        return found


# %%
# WRONG seen_naively: looker.sight
def seen_naively(looker, ants):
    return [ant for ant in ants if 0 < looker.distance(ant) <= 8]


# %%
# RIGHT fill_buckets
def fill_buckets(ants, size):
    buckets = {}
    for ant in ants:
        key = (ant.x // size, ant.y // size)
        if key in buckets:
            buckets[key].append(ant)
        else:
            buckets[key] = [ant]
    return buckets


# %%
# WRONG fill_buckets, earns 1.3: only for a key that is not there yet
def fill_buckets(ants, size):
    buckets = {}
    for ant in ants:
        buckets[(ant.x // size, ant.y // size)] = [ant]
    return buckets


# %%
# WRONG fill_buckets, earns 0: needs an empty list
def fill_buckets(ants, size):
    buckets = {}
    for ant in ants:
        buckets[(ant.x // size, ant.y // size)].append(ant)
    return buckets


# %%
# WRONG fill_buckets, earns 0: keep a list under each key
def fill_buckets(ants, size):
    buckets = {}
    for ant in ants:
        buckets[(ant.x // size, ant.y // size)] = ant
    return buckets


# %%
# RIGHT draw_nine
def draw_nine(canvas, world):
    for beetle in world.agents(Beetle):
        left, bottom = beetle.x // 12 * 12, beetle.y // 12 * 12
        canvas.stroke_circle(beetle.x, beetle.y, 12)
        for dy in [12, 0, -12]:
            for dx in [-12, 0, 12]:
                canvas.stroke_rect(left + dx, bottom + dy, 12)


# %%
# WRONG draw_nine: stops before its end
def draw_nine(canvas, world):
    for beetle in world.agents(Beetle):
        for dx in range(-1, 1):
            for dy in range(-1, 1):
                canvas.stroke_rect((beetle.x // 12 + dx) * 12, (beetle.y // 12 + dy) * 12, 12, 12)


# %%
# WRONG draw_nine: do not move with the beetle
def draw_nine(canvas, world):
    for beetle in world.agents(Beetle):
        for dx in [-18, -6, 6]:
            for dy in [-18, -6, 6]:
                canvas.stroke_rect(beetle.x + dx, beetle.y + dy, 12, 12)


# %%
# RIGHT seen_in_nine
import math


def seen_in_nine(looker, buckets, size):
    near = []
    for dx in [-1, 0, 1]:
        for dy in [-1, 0, 1]:
            near = near + buckets.get((looker.x // size + dx, looker.y // size + dy), [])
    near.remove(looker)
    return [ant for ant in near if math.dist((ant.x, ant.y), looker.place) < looker.sight]


# %%
# RIGHT seen_in_nine
def seen_in_nine(looker, buckets, size):
    column, row = bucket_of(looker.x, looker.y, size)
    found = []
    for dx in range(-1, 2):
        for dy in range(-1, 2):
            if (column + dx, row + dy) in buckets:
                found += seen_naively(looker, buckets[(column + dx, row + dy)])
    return found


# %%
# WRONG seen_in_nine, earns 0: open only those
def seen_in_nine(looker, buckets, size):
    found = []
    for key in buckets:
        found += seen_naively(looker, buckets[key])
    return found


# %%
# WRONG seen_in_nine, earns 1.3: all nine buckets
def seen_in_nine(looker, buckets, size):
    return seen_naively(looker, buckets[bucket_of(looker.x, looker.y, size)])


# %%
# WRONG seen_in_nine, earns 1.3: An empty bucket has no key
def seen_in_nine(looker, buckets, size):
    column, row = bucket_of(looker.x, looker.y, size)
    found = []
    for dx in range(-1, 2):
        for dy in range(-1, 2):
            found += seen_naively(looker, buckets[(column + dx, row + dy)])
    return found


# %%
# RIGHT keys_in_reach
import math


def keys_in_reach(x, y, reach, size):
    """It skips the corners, and so beats the baseline."""
    keys = []
    many = int(reach // size) + 1
    for column in range(int(x // size) - many, int(x // size) + many + 1):
        for row in range(int(y // size) - many, int(y // size) + many + 1):
            dx = max(column * size - x, 0, x - (column + 1) * size)
            dy = max(row * size - y, 0, y - (row + 1) * size)
            if math.sqrt(dx * dx + dy * dy) <= reach:
                keys.append((column, row))
    return keys


# %%
# WRONG keys_in_reach, earns 1.3: include the last column
def keys_in_reach(x, y, reach, size):
    left, bottom = bucket_of(x - reach, y - reach, size)
    right, top = bucket_of(x + reach, y + reach, size)
    return [(column, row) for column in range(left, right) for row in range(bottom, top)]


# %%
# WRONG keys_in_reach, earns 1.3: too many
def keys_in_reach(x, y, reach, size):
    column, row = bucket_of(x, y, size)
    steps = range(-(reach // size) - 1, reach // size + 2)
    return [(column + dx, row + dy) for dx in steps for dy in steps]


# %%
# RIGHT longest_wait
def longest_wait(size, sight, speed):
    age = 0
    while sight + (age + 1) * speed <= size:
        age += 1
    return age


# %%
# WRONG longest_wait, earns 1.3: round down
def longest_wait(size, sight, speed):
    return (size - sight) / speed


# %%
# WRONG longest_wait, earns 0: worst case
def longest_wait(size, sight, speed):
    return (1.5 * size - sight) // speed


# %%
# WRONG longest_wait, earns 0: Only the others' steps count
def longest_wait(size, sight, speed):
    return (size - sight) // (2 * speed)


# %%
# RIGHT seen_in_nine
def seen_in_nine(looker, buckets, size):
    column, row = bucket_of(looker.x, looker.y, size)
    found = []
    for key in buckets:
        for ant in buckets[key]:
            if looker != ant and abs(key[0] - column) <= 1 and abs(key[1] - row) <= 1:
                dx, dy = looker.offset(ant)
                if isinstance(ant, Ant) and dx * dx + dy * dy <= looker.sight**2:
                    found.append(ant)
    return found


# %%
# WRONG seen_in_nine, earns 1.4: open only those
def seen_in_nine(looker, buckets, size):
    column, row = bucket_of(looker.x, looker.y, size)
    keys = [(column + dx, row + dy) for dx in range(-1, 3) for dy in range(-1, 3)]
    near = [ant for key in keys for ant in buckets.get(key, []) if ant != looker]
    return [ant for ant in near if abs(complex(*looker.offset(ant))) <= looker.sight]


# %%
# WRONG seen_in_nine, earns 1.3: Leave it out
def seen_in_nine(looker, buckets, size):
    column, row = bucket_of(looker.x, looker.y, size)
    keys = [(column + dx, row + dy) for dx in range(-1, 2) for dy in range(-1, 2)]
    near = [ant for key in keys for ant in buckets.get(key, [])]
    return [ant for ant in near if ant.distance(looker) <= looker.sight]


# %%
# WRONG seen_in_nine, earns 0: all nine buckets
def seen_in_nine(looker, buckets, size):
    return []


# %%
# WRONG fill_buckets, earns 1.3: first x, then y
def fill_buckets(ants, size):
    buckets = {}
    for ant in ants:
        buckets.setdefault(bucket_of(ant.y, ant.x, size), []).append(ant)
    return buckets


# %%
# WRONG fill_buckets, earns 1.4: you were given
def fill_buckets(ants, size):
    buckets = {}
    for ant in ants:
        buckets.setdefault(bucket_of(ant.x, ant.y, 12), []).append(ant)
    return buckets


# %%
# WRONG fill_buckets, earns 0: bucket_of
def fill_buckets(ants, size):
    return {(0, 0): ants}


# %%
# WRONG keys_in_reach, earns 0: A bucket is missing
def keys_in_reach(x, y, reach, size):
    return [bucket_of(x, y, size)]


# %%
# WRONG longest_wait, earns 1.3: worst case
def longest_wait(size, sight, speed):
    age = 0
    while sight + age * speed <= size:
        age += 1
    return age


# %%
# WRONG longest_wait, earns 0: wait longer
def longest_wait(size, sight, speed):
    return 0
