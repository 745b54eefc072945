# ---
# jupyter:
#   jupytext:
#     text_representation:
#       extension: .py
#       format_name: percent
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Lecture 06: Who makes the rules?
#
# Raise the **Speed** and open **Plots**. Nobody set the number of ants: it comes from births and
# deaths.

# %%
import random

import antsim
from antsim import Agent, Ant, Ruled, parameter, request
from antsim.models.ants.scenarios import Street

world = antsim.scenario("standard", seed=1)
world.show()

# %% [markdown]
# **For the room:** list all the ways in which the number of ants can change.
#
# <details><summary>Answer</summary>
#
# Births and immigration raise it. Hunger, old age, beetles and foes lower it. Each is a few lines
# of Python that somebody chose to write.
#
# </details>
#
# ## Strings
#
# - A string is a row of letters. Positions count from 0, and a **slice** stops before its end.
# - An **f-string** fills in values. The module `random` picks.

# %%
name = world.agents(Ant)[0].name
print(name, "|", name[:3], "|", name[-3:], "|", name.upper())

mood = random.choice(["Bold", "Sleepy", "Lost"])
print(f"{name} the {mood}, number {random.randint(1, 99)} in line for the throne")

# %% [markdown]
# **For the room:** a name is one of 17 starts, 7 vowels, 12 middles and 8 ends. How many are there?
#
# <details><summary>Answer</summary>
#
# 17 times 7 times 12 times 8 = 11,424, from only 44 pieces. That is how these ants get their first
# names.
#
# </details>
#
# ## Behaviours want, and rules decide
#
# Here is an easy way never to go hungry.


# %%
def cheat(ant):
    ant.energy = 100


try:  # only so that the lecture can go on
    antsim.scenario("first-ant", ant=cheat).step()
except AttributeError as error:
    print(error)

# %% [markdown]
# - A **behaviour** is a player. A **rule** is the referee, and only it changes `Ruled` fields.
# - A world's rule is its `update`. Build on a world that exists, and change one thing.
# - `super()` runs the method that yours replaces.
# - A **parameter** is chosen by the user, a **total** is kept by the world, and a **measure** is
#   recorded in every tick.


# %%
class Rainy(Street):
    dry_spell: int = parameter(300, "ticks between showers", low=10, high=1000)
    showers: int = 0

    def update(self):
        super().update()
        if self.tick % self.dry_spell == self.dry_spell - 1:
            self.fill("trail", 0)  # the rain washes all scent away
            self.showers += 1

    def measures(self):
        numbers = super().measures()
        numbers["showers"] = self.showers
        return numbers


Rainy(seed=1).show()

# %% [markdown]
# **For the room:** does a street come back faster than it first formed? Why might it?
#
# <details><summary>Answer</summary>
#
# Watch one shower. The scent is gone, but the carriers are still strung out between the food and
# the hill, and they mark at once. The street was stored in the ants' places too.
#
# </details>
#
# ## A new kind
#
# - A **kind** builds on `Agent`, with a `step` for its behaviour and an `update` for its rule.
# - To change another agent, it makes a **request**. Requests are settled one at a time.
#
# A game of tag: whoever is "it" is large, and must count to 20 before it can tag.


# %%
class Player(Agent):
    it: Ruled[bool] = False
    counting: Ruled[int] = 0
    sight = 30

    def step(self):
        other = self.nearest(Player)
        if self.it and other:
            self.face(other)
            self.tag(other)
        else:
            self.turn(self.random(-30, 30))
        if self.counting == 0:
            self.forward(1 if self.it else 0.5)

    @request
    def tag(self, other: "Player"):
        if self.counting == 0:
            self.it = False
            other.it = True
            other.counting = 20

    def update(self):
        self.counting = max(0, self.counting - 1)
        self.radius = 2 if self.it else 1


class Playground(antsim.World):
    kinds = (Player,)
    size = (60, 40)
    wrapped = True

    def setup(self):
        self.add(Player, 12)
        self.add(Player, it=True)


Playground(seed=1).show()

# %% [markdown]
# **For the room:** two ants reach for the last crumb in the same tick. Both saw it there. Who gets
# it, and where must the test "is there still one?" stand?
#
# <details><summary>Answer</summary>
#
# The world draws lots for the order. The test belongs in the request, since only a rule sees what
# the requests before it have done.
#
# </details>
#
# ## Two economies
#
# - In `standard`, capitalists own what they deliver, and communists share one store.
# - The behaviour is the same on both sides, so a lasting difference comes from the rules.
#
# **For the room:** if the communists win in our run, what have we learnt about people?
#
# <details><summary>Answer</summary>
#
# Nothing. These ants work equally hard whoever gets the crumb, because we wrote them so. A model
# shows what follows from its own rules. And one run may be luck, which is next week's subject.
#
# </details>
