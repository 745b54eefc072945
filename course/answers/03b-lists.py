# %%
# RIGHT large_piles
def large_piles(piles, least):
    return [pile for pile in piles if not pile.amount < least]


# %%
# WRONG large_piles: exactly `least`
def large_piles(piles, least):
    found = []
    for pile in piles:
        if pile.amount > least:
            found.append(pile)
    return found


# %%
# WRONG large_piles: after the whole loop
def large_piles(piles, least):
    found = []
    for pile in piles:
        if pile.amount >= least:
            found.append(pile)
        return found


# %%
# WRONG large_piles: the piles themselves
def large_piles(piles, least):
    found = []
    for pile in piles:
        if pile.amount >= least:
            found.append(pile.amount)
    return found


# %%
# WRONG large_piles: in a new list
def large_piles(piles, least):
    for pile in piles:
        if pile.amount < least:
            piles.remove(pile)
    return piles


# %%
# RIGHT biggest_pile
def biggest_pile(piles):
    if len(piles) == 0:
        return None
    best = piles[0]
    for pile in piles:
        if pile.amount >= best.amount:
            best = pile
    return best


# %%
# WRONG biggest_pile: only by a bigger pile
def biggest_pile(piles):
    best = None
    for pile in piles:
        if best is None or pile.amount < best.amount:
            best = pile
    return best


# %%
# WRONG biggest_pile: the pile itself
def biggest_pile(piles):
    best = None
    for pile in piles:
        if best is None or pile.amount > best.amount:
            best = pile
    return best.amount


# %%
# WRONG biggest_pile: start as `None`
def biggest_pile(piles):
    best = piles[0]
    for pile in piles:
        if best is None or pile.amount > best.amount:
            best = pile
    return best


# %%
# RIGHT wall_row
def wall_row(left, right, row):
    cells = []
    for step in range(0, right - left + 1):
        cells.append((left + step, row))
    return cells


# %%
# WRONG wall_row: stops before its end
def wall_row(left, right, row):
    cells = []
    for column in range(left, right):
        cells.append((column, row))
    return cells


# %%
# WRONG wall_row: column comes first
def wall_row(left, right, row):
    cells = []
    for column in range(left, right + 1):
        cells.append((row, column))
    return cells


# %%
# WRONG wall_row: as one tuple
def wall_row(left, right, row):
    cells = []
    for column in range(left, right + 1):
        cells.append([column, row])
    return cells


# %%
# RIGHT is_open
def is_open(x, y, width, height, walls):
    for column, row in walls:
        if column <= x < column + 1 and row <= y < row + 1:
            return False
    return 0 <= x < width and 0 <= y < height


# %%
# WRONG is_open, earns 1: with `int`
def is_open(x, y, width, height, walls):
    if x < 0 or x >= width or y < 0 or y >= height:
        return False
    return (x, y) not in walls


# %%
# WRONG is_open, earns 1: do not round
def is_open(x, y, width, height, walls):
    if x < 0 or x >= width or y < 0 or y >= height:
        return False
    return (round(x), round(y)) not in walls


# %%
# WRONG is_open, earns 1: just below
def is_open(x, y, width, height, walls):
    if x < 0 or x > width or y < 0 or y > height:
        return False
    return (int(x), int(y)) not in walls


# %%
# WRONG is_open, earns 1: as they are given
def is_open(x, y, width, height, walls):
    if int(x) < 0 or x >= width or y < 0 or y >= height:
        return False
    return (int(x), int(y)) not in walls


# %%
# WRONG is_open, earns 0: all four edges
def is_open(x, y, width, height, walls):
    return True


# %%
# WRONG is_open, earns 0: on the sand
def is_open(x, y, width, height, walls):
    return False


# %%
# RIGHT footprints
def footprints(places):
    cells = []
    for place in places:
        cells.append((int(place[0]), int(place[1])))
    return tally(cells)


# %%
# WRONG footprints, earns 1: always add 1
def footprints(places):
    counts = {}
    for x, y in places:
        cell = (int(x), int(y))
        if cell not in counts:
            counts[cell] = 0
            counts[cell] += 1
    return counts


# %%
# WRONG footprints, earns 0: Each key is
def footprints(places):
    counts = {}
    for x, y in places:
        cell = (round(x), round(y))
        if cell not in counts:
            counts[cell] = 0
        counts[cell] += 1
    return counts


# %%
# WRONG footprints, earns 0: Each key is
def footprints(places):
    return tally(places)


# %%
# WRONG footprints, earns 0: after the loop
def footprints(places):
    counts = {}
    for x, y in places:
        cell = (int(x), int(y))
        if cell not in counts:
            counts[cell] = 0
        counts[cell] += 1
    print(counts)


# %%
# RIGHT spread
def spread(scent, share):
    after = {}
    for cell in scent:
        x, y = cell
        add_scent(after, cell, scent[cell] * (1 - share))
        for other in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            add_scent(after, other, scent[cell] * share / 4)
    return after


# %%
# WRONG spread, earns 1: the part that leaves
def spread(scent, share):
    after = {}
    for cell in scent:
        x, y = cell
        add_scent(after, cell, scent[cell])
        for other in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            add_scent(after, other, scent[cell] * share / 4)
    return after


# %%
# WRONG spread, earns 1: a quarter
def spread(scent, share):
    after = {}
    for cell in scent:
        x, y = cell
        add_scent(after, cell, scent[cell] * (1 - share))
        for other in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            add_scent(after, other, scent[cell] * share)
    return after


# %%
# WRONG spread, earns 2: must add up
def spread(scent, share):
    after = {}
    for cell in scent:
        x, y = cell
        add_scent(after, cell, scent[cell] * (1 - share))
        for other in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            after[other] = scent[cell] * share / 4
    return after


# %%
# WRONG spread, earns 2: loop over all cells
def spread(scent, share):
    after = {}
    for cell in scent:
        x, y = cell
        add_scent(after, cell, scent[cell] * (1 - share))
        for other in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            add_scent(after, other, scent[cell] * share / 4)
        return after


# %%
# WRONG spread, earns 2: only to the new dict
def spread(scent, share):
    after = scent
    scent = dict(scent)
    after.clear()
    for cell in scent:
        x, y = cell
        add_scent(after, cell, scent[cell] * (1 - share))
        for other in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            add_scent(after, other, scent[cell] * share / 4)
    return after


# %%
# WRONG spread, earns 0: the part that leaves
def spread(scent, share):
    return scent
