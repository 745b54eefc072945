# %% [markdown]
# # Lecture 06: Who makes the rules?
#
# Until now you have played by the rules. Today you write them.

# %% [markdown]
# Notes: Minute 0. We start with a little Python for names. The main part is about rules: first
# those of a world, and then those of a new kind of creature. If time is short, leave out the two
# economies, which the lab explains too.

# %% [markdown]
# ## An ecosystem

# %%
import antsim

antsim.scenario("standard", seed=1).show()  # still at tick 1000

# %% [markdown]
# Notes: Minute 1. Click an ant: it has a name, an age and some energy. Raise the **Speed**, and
# open **Plots**. We start with 200 ants, and in tick 1,000 there are 260. Nobody set that number.

# %% [markdown]
# ## Where does the number of ants come from?
#
# **Ask the room.** List all the ways in which it can change.

# %% [markdown]
# **Answer.** Each arrow is a few lines of Python that somebody chose to write.
#
# ![Births and immigration raise the number of ants. Hunger, old age, beetles and foes lower
# it.](../figures/lectures_late/flows.png)

# %% [markdown]
# Notes: Minute 3. Collect the answers on the board first. Births, hunger and beetles come quickly.
# Immigration is usually missed, and it is the one that they will write in the lab. But first, every
# newborn needs a name.

# %% [markdown]
# ## A string is a row of letters
#
# ![The letters of beetle in six boxes, with the indexes 0 to 5. The slice from 1 to 4 covers e, e
# and t.](../figures/ecosystem/slices.png)
#
# - A text is also called a **string**. Its indexes count from 0, as in a list.
# - A **slice** cuts out a piece. It stops before its end, as a `range` does.

# %% [markdown]
# Notes: Minute 5. Ask how many letters `word[1:4]` has. It is 4 - 1 = 3. Those who say four have
# counted the end as well.

# %% [markdown]
# ## Cutting and joining

# %%
name = "Vonix"
print(name[:3], name[3:], name[-1])
print(name.upper() + "!")
print(f"{name} has {len(name)} letters.")

# %% [markdown]
# **Ask the room.** What does each line print?

# %% [markdown]
# **Answer.** A slice with no start begins at the start, and `+` joins. In an **f-string**, each
# pair of braces is replaced by its value. None of this changes `name`.

# %% [markdown]
# Notes: Minute 7. Vonix is the first ant of the world that we just saw. The output is `Von ix x`,
# `VONIX!` and `Vonix has 5 letters.` Delete the `f` and run the cell again, since that is the
# commonest slip.

# %% [markdown]
# ## Chance, without an ant
#
# `random` is a **module**: a collection of functions that comes with Python.

# %%
import random

mood = random.choice(["Bold", "Sleepy", "Lost"])
place = random.randint(1, 99)
print(f"{name} the {mood}, number {place} in line for the throne")

# %% [markdown]
# `choice` picks an item. `randint` picks a whole number, and includes both ends.

# %% [markdown]
# Notes: Minute 9. Run it several times. Point out that `randint` can give 99, unlike a slice or a
# `range`. Inside a behaviour, they can go on using `ant.random`.

# %% [markdown]
# ## Many names from few pieces
#
# | Start | Vowel | Middle | End |
# |---|---|---|---|
# | B, Gr, V, ... | a, o, ei, ... | n, ll, rt, ... | ix, ette, ika, ... |
# | 17 pieces | 7 pieces | 12 pieces | 8 pieces |
#
# **Ask the room.** A name has one piece from each column. How many names are there?

# %% [markdown]
# **Answer.** There are `17 * 7 * 12 * 8`, which is 11,424, from only 44 pieces. That is how these
# ants get their first names.

# %% [markdown]
# Notes: Minute 11. Have four students pick a piece each, and read out the name. Some will add the
# numbers and get 44. Ask them how many names there are with only the first two columns.

# %% [markdown]
# ## An easy way never to go hungry
#
# ```python
# def cheat(ant):
#     ant.energy = 100
# ```
#
# **Ask the room.** Will it work? Should it?

# %% [markdown]
# **Answer.** The world stops at that line, with a message that begins:
#
# ```text
# `energy` cannot be assigned here: only the world and its rules change it.
# ```

# %% [markdown]
# Notes: Minute 13. Last week they assigned attributes freely, so many expect this to work. Ask what
# would be left of the simulation if it did. An ant could just as well set the score.

# %% [markdown]
# ## Behaviours want, and rules decide
#
# | | A **behaviour** | A **rule** |
# |---|---|---|
# | is like | a player | the referee |
# | says | what an agent chooses to do | what happens to it |
# | is written in | `step` | `update` |
# | for example | walk towards the food | get hungrier, starve |
#
# Only a rule may change an attribute that is marked `Ruled`, such as `energy`.

# %% [markdown]
# Notes: Minute 15. Call out examples, and let the room sort them: running from a beetle, growing
# old, laying scent, scent fading. They are a behaviour, a rule, a behaviour and a rule.

# %% [markdown]
# ## What happens in a tick
#
# ![First comes every agent's step, which is behaviour. The rules follow: the requests, every
# agent's update, and the world's update.](../figures/ecosystem/one_tick.png)
#
# First everybody chooses. Then the rules work out what comes of it.

# %% [markdown]
# Notes: Minute 17. We will write each of the orange boxes today, from right to left. The easiest is
# the last: the world's own `update`, which runs once in each tick.

# %% [markdown]
# ## A world is a class too
#
# ![Patrol builds on Ant, and Ant on Agent. Rainy builds on Street, and Street on World. Player
# builds on Agent.](../figures/lectures_late/building_on.png)
#
# To make a world, build on one that exists, and change one thing.

# %% [markdown]
# Notes: Minute 18. `Patrol` is from last week. It got all that an ant has, and added its own
# `step`. The scenario "street" is the class `Street`, and we add rain to it in the same way.

# %% [markdown]
# ## Step 1: a rule

# %%
from antsim.models.ants.scenarios import Street


class Rainy(Street):
    def update(self):
        super().update()
        if self.tick % 300 == 0:
            self.fill("trail", 0)  # the rain washes all scent away


# %% [markdown]
# **Ask the room.** What is `self` here? And what would we lose without `super()`?

# %% [markdown]
# **Answer.** It is the world. We would lose the street's own rules, such as new piles.

# %% [markdown]
# Notes: Minute 20. Our `update` replaces that of `Street`, and `super().update()` runs the replaced
# one. Recall `%`: the remainder is 0 in the ticks 300, 600 and so on.

# %% [markdown]
# ## Step 2: a parameter

# %%
from antsim import parameter


class Rainy(Street):
    dry_spell: int = parameter(300, "ticks between showers", low=10, high=1000)

    def update(self):
        super().update()
        if self.tick % self.dry_spell == 0:
            self.fill("trail", 0)


# %% [markdown]
# A **parameter** is a number that the user chooses. It gets a slider, and you can also write
# `Rainy(dry_spell=50)`.

# %% [markdown]
# Notes: Minute 22. Ask what has changed: the 300 has a name now. The arguments are its usual value,
# a description, and the two ends of its slider.

# %% [markdown]
# ## Step 3: a measure


# %%
class Weather(Rainy):
    def measures(self):
        numbers = super().measures()
        numbers["dry_for"] = self.tick % self.dry_spell
        return numbers


# %% [markdown]
# A **measure** is a number that is recorded in every tick. We add one key to the dict.
#
# **Ask the room.** Does a street come back faster than it first formed?

# %% [markdown]
# Notes: Minute 24. The pattern is the same: let `super()` do its work, and add ours. The new
# measure is the time since the last shower. Take a show of hands on the question. Many say no,
# because the scent was the colony's only memory.

# %% [markdown]
# ## Rain, live

# %%
Weather(seed=1).show()  # still at tick 310

# %% [markdown]
# Notes: Minute 26. Watch the first shower in tick 300. Use **Rewind** and **Step** to see it again.
# Then open **Change**, and find our slider. Drag it down to 10: the deliveries fall to about a
# quarter.

# %% [markdown]
# ## Why the street comes straight back
#
# - At first, the colony needs over 100 ticks to deliver a single crumb.
# - After the shower, the deliveries go on without a break.
#
# The scent is gone, but the carriers are still strung out between the food and the hill, and they
# mark at once. The street was also stored in the ants' places.

# %% [markdown]
# Notes: Minute 28. On this seed, 39 crumbs come home in the 50 ticks before the first shower, and
# 46 in the 50 after it. We wrote one small rule, and learnt something about ants that we had not
# put in.

# %% [markdown]
# ## A new kind: the rules


# %%
class Runner(antsim.Agent):
    it: antsim.Ruled[bool] = False
    counting: antsim.Ruled[int] = 0
    sight = 30

    def update(self):
        self.counting = max(0, self.counting - 1)
        self.radius = 1
        if self.it:
            self.radius = 2


# %% [markdown]
# A game of tag: whoever is "it" is large, and must count to 20 before chasing.

# %% [markdown]
# Notes: Minute 30. A **kind** builds on `Agent`. It can see and walk, but has no hill and no
# hunger. Ask why `it` must be `Ruled`. Otherwise a player could simply decide not to be it. Here
# `update` belongs to the agent, and runs once for each.

# %% [markdown]
# ## To change another agent, ask


# %%
class Tagger(Runner):
    @antsim.request
    def tag(self, other: "Player"):
        if self.it and self.counting == 0:
            self.it = False
            other.it = True
            other.counting = 20


# %% [markdown]
# - A **request** is a rule that a behaviour can ask for.
# - It is granted after everybody's turn, if the target was in reach.

# %% [markdown]
# Notes: Minute 32. The line with `@` marks the method as a request, and `"Player"` names the kind
# of its target, which we write next. They have made requests for weeks: `take` and `attack` are
# two. That is why `carrying` changes only in the next tick.

# %% [markdown]
# ## The behaviour


# %%
class Player(Tagger):
    def step(self):
        other = self.nearest(Player)
        if self.it and other:
            self.face(other)
            self.tag(other)  # only asks
            if self.counting == 0:
                self.forward()
        else:
            self.turn(self.random(-30, 30))
            self.forward(0.5)


# %% [markdown]
# Notes: Minute 34. This is the only part that a player chooses, and it looks like any ant. Say that
# one class could hold all three parts, as it does in the lab. Here there is one for each slide.

# %% [markdown]
# ## A world for them

# %%
from antsim import Looks, Oval, Sprite


class Playground(antsim.World):
    kinds = (Player,)
    size = (60, 40)
    wrapped = True
    looks = Looks(sprites={Player: Sprite([Oval(0, 0, 2, 2)], tint_by="it")})

    def setup(self):
        self.add(Player, 12)
        self.add(Player, it=True)


# %% [markdown]
# Notes: Minute 36. `kinds` lists who may live here, and `setup` runs once, at the start. In a
# wrapped world, whoever leaves on the right comes back on the left. `looks` draws a disc whose
# colour depends on `it`. Nobody needs to remember that line.

# %% [markdown]
# ## Tag, live

# %%
Playground(seed=1).show()  # still at tick 100

# %% [markdown]
# Notes: Minute 37. Click the large red player just after a tag, and watch `counting` fall. Ask what
# would happen without the counting: two neighbours would tag each other in every tick.

# %% [markdown]
# ## One crumb, two ants
#
# Two ants reach for the last crumb in the same tick. Both saw it there.
#
# **Ask the room.** Who gets it? And where does the test "is there still one?" belong: in the
# behaviour, or in the request?

# %% [markdown]
# **Answer.** The world draws lots, and settles the requests one at a time. The test belongs in the
# request, since only a rule sees what the requests before it have done.

# %% [markdown]
# Notes: Minute 39. Act it out with a pen and two students, who look, close their eyes, and then
# reach. Both looked, and both were right. A rule that trusts them makes two crumbs out of one. This
# is the commonest bug in the lab.

# %% [markdown]
# ## Two economies
#
# In our first world, the two colonies have the same behaviour, but different rules.
#
# | | Capitalists | Communists |
# |---|---|---|
# | A delivered crumb goes | to that ant's account | to the hill's store |
# | A hungry ant eats | from its account | from the store |
#
# **Ask the room.** If one side wins in our run, what have we learnt about people?

# %% [markdown]
# **Answer.** Nothing. These ants work equally hard whoever gets the crumb, because we wrote them
# so. A model shows what follows from its own rules.

# %% [markdown]
# Notes: Minute 41. On our seed the communists lead in tick 1,000, by 140 ants to 120. In tick 3,000
# the capitalists lead, by 207 to 131. So one run may not even tell us about ants. That is next
# week's subject.

# %% [markdown]
# ## Summary
#
# - **Strings** can be sliced and joined, and the module **`random`** picks for you.
# - A **behaviour** chooses, in `step`. A **rule** decides, in `update` or in a request.
# - A world builds on another with `super()`, and adds **parameters** and **measures**.
# - A new **kind** builds on `Agent`, and brings its own rules.
#
# **In the lab** you name ants, breed weevils and raise a tax. Your immigration rule then completes
# your own world.

# %% [markdown]
# Notes: Minute 44. After this lab, the edges and walls, the buckets, the streets, the beetles and
# the immigration of their world are all their own code.
