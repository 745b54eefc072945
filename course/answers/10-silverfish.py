# %%
# RIGHT mirrored
def mirrored(value, low, high):
    if value > high:
        value = 2 * high + 1 - value
    return max(value, 2 * low - 1 - value)


# %%
# WRONG mirrored: off by one
def mirrored(value, low, high):
    if value > high:
        return 2 * high - value
    if value < low:
        return 2 * low - value
    return value


# %%
# WRONG mirrored: Come back inside
def mirrored(value, low, high):
    return min(max(value, low), high)


# %%
# RIGHT mutant
def mutant(genes, chance):
    child = {}
    for name, value in genes.items():
        step = random.choice([-1, 1]) * random.randint(1, 5)
        mutates = random.uniform(0, 1) <= chance and 0 <= value + step <= 99
        child[name] = value + step if mutates else value
    return child


# %%
# RIGHT mutant
def mutant(genes, chance):
    child = genes.copy()
    for name in child:
        if random.random() < chance:
            child[name] = mirrored(child[name] + random.randint(-5, 5), 0, 99)
    return child


# %%
# WRONG mutant, earns 1.4: makes no copy
def mutant(genes, chance):
    child = genes
    for name in genes:
        if random.random() < chance:
            child[name] = stopped(child[name] + random.randint(-5, 5), 0, 99)
    return child


# %%
# WRONG mutant, earns 1.3: inside the loop
def mutant(genes, chance):
    child = dict(genes)
    if random.random() < chance:
        for name in genes:
            child[name] = stopped(child[name] + random.randint(-5, 5), 0, 99)
    return child


# %%
# WRONG mutant, earns 1.3: back into the range
def mutant(genes, chance):
    child = dict(genes)
    for name in genes:
        if random.random() < chance:
            child[name] += random.randint(-5, 5)
    return child


# %%
# RIGHT pick_parent
def pick_parent(population, fitnesses):
    left, i = random.random() * sum(fitnesses), 0
    while left >= fitnesses[i]:
        left -= fitnesses[i]
        i += 1
    return population[i]


# %%
# WRONG pick_parent: Luck must have a say
def pick_parent(population, fitnesses):
    return population[fitnesses.index(max(fitnesses))]


# %%
# WRONG pick_parent: Throw one dart
def pick_parent(population, fitnesses):
    end = 0
    for i in range(len(population)):
        end += fitnesses[i]
        if random.uniform(0, sum(fitnesses)) < end:
            return population[i]


# %%
# RIGHT takeover_time
def takeover_time(size):
    parents, count = [f"family {n}" for n in range(size)], 0
    while parents.count(parents[0]) < size:
        children = []
        for _ in parents:
            children.append(parents[random.randint(0, size - 1)])
        parents, count = children, count + 1
    return count


# %%
# WRONG takeover_time, earns 1.4: Count from 0
def takeover_time(size):
    families, count = list(range(size)), 1
    while len(set(families)) > 1:
        families = [random.choice(families) for _ in range(size)]
        count += 1
    return count


# %%
# WRONG takeover_time, earns 1.3: from the old generation
def takeover_time(size):
    families, count = list(range(size)), 0
    while len(set(families)) > 1:
        for i in range(size):
            families[i] = random.choice(families)
        count += 1
    return count


# %%
# RIGHT breeder
def breeder(foot):
    fish = foot.nearest(Silverfish, where=lambda other: other.daring <= 49)
    if fish is None:
        foot.forward(2)
        foot.turn(30)
    elif foot.distance(fish) < 0.1:
        foot.stomp()
    else:
        foot.face(fish)
        foot.forward(foot.distance(fish))


# %%
# WRONG breeder, earns 1.3: just its distance
def breeder(foot):
    fish = foot.nearest(Silverfish, where=lambda fish: fish.daring < 50)
    if fish:
        foot.face(fish)
        foot.stomp()
    foot.forward()


# %%
# WRONG breeder, earns 1.3: does not hide it
def breeder(foot):
    fish = foot.nearest(Silverfish)
    if fish and fish.daring < 50:
        foot.face(fish)
        foot.forward(foot.distance(fish))
        foot.stomp()
    else:
        foot.turn(90)
        foot.forward(0.1)


# %%
# RIGHT foot_effect
def foot_effect(table, column, seeds):
    hunted = table[table["stomping"] > 0].set_index("seed")[column]
    spared = table[table["stomping"] == 0].set_index("seed")[column]
    return [hunted[seed] - spared[seed] for seed in seeds]


# %%
# WRONG foot_effect, earns 0: one number for each seed
def foot_effect(table, column, seeds):
    return table[table["stomping"] > 0][column] - table[table["stomping"] == 0][column]


# %%
# WRONG foot_effect, earns 1.3: other way round
def foot_effect(table, column, seeds):
    hunted = table[table["stomping"] > 0].set_index("seed")[column]
    spared = table[table["stomping"] == 0].set_index("seed")[column]
    return [spared[seed] - hunted[seed] for seed in seeds]


# %%
# RIGHT mutant
def mutant(genes, chance):
    child = dict(genes)
    for name in genes:
        if random.random() < chance:
            child[name] = (genes[name] + random.randint(-5, 5)) % 100
    return child


# %%
# WRONG mutant, earns 0: only if
def mutant(genes, chance):
    return dict(genes)


# %%
# WRONG takeover_time, earns 0: at random
def takeover_time(size):
    return 2 * size - 2


# %%
# WRONG breeder, earns 1.3: below 50
def breeder(foot):
    fish = foot.nearest(Silverfish, where=lambda fish: fish.daring <= 50)
    if fish:
        foot.face(fish)
        foot.forward(foot.distance(fish))
        foot.stomp()
    else:
        foot.turn(20)
        foot.forward()
