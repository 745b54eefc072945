# %% [markdown]
# # Lecture 04b: Things that remember
#
# Classes and objects, `self`, methods, and building on a class.

# %% [markdown]
# Notes: Minute 0. Students have used objects since their first cell. Today they make their own,
# and at the end an ant of theirs has a memory for the first time. Most of the lecture is about one
# word, `self`, so do not hurry there.

# %% [markdown]
# ## The same rules, and yet all different

# %%
import antsim

antsim.scenario("first-ant", ants=12, ecosystem=True, seed=3).show()

# %% [markdown]
# Notes: Minute 1. Press **Pause**, and click on three ants in turn. Make two columns on the board.
# What do all ants share? Their rules, and what they can do. What does each have for itself? A
# name, a place and an energy. The first column is the class, and the second is the object.

# %% [markdown]
# ## A function forgets


# %%
def count_step():
    steps = 0
    steps += 1
    return steps


print(count_step(), count_step(), count_step())

# %% [markdown]
# **Ask the room.** What will it print?

# %% [markdown]
# **Answer.** `1 1 1`. A function's variables vanish when it ends. One variable outside the
# function would last, but 150 ants need 150 of them.

# %% [markdown]
# Notes: Minute 4. Some expect `1 2 3`. This is why our ants could never count their trips. We need
# a place for values that lasts, and that belongs to one ant.

# %% [markdown]
# ## One plan, many objects
#
# ![The class Seed, and two objects made from it. Each has its own plant, weight and
# cracked.](../figures/classes/objects.png)
#
# A **class** describes a sort of thing. An **object** is one such thing, with its own
# **attributes**.

# %% [markdown]
# Notes: Minute 6. A class is like a blank form, and an object is one copy that has been filled in.
# Ask for the fields of a form called `Student`, and how many classes and objects are in the room:
# one class, and many objects.

# %% [markdown]
# ## Writing a class


# %%
class Seed:
    def __init__(self, plant, weight):
        self.plant = plant
        self.weight = weight
        self.cracked = False


# %% [markdown]
# `__init__` is short for *initialise*. It fills in each new object, which it calls **`self`**.
#
# **Ask the room.** How many seeds are there after this cell has run?

# %% [markdown]
# **Answer.** None. As with `def`, we have only written down a plan.

# %% [markdown]
# Notes: Minute 8. Point out the capital letter, the two underscores on each side, and the two
# levels of indentation. Read `self.weight = weight` as "my weight becomes the weight that I was
# given". `cracked` always starts the same, so it needs no parameter.

# %% [markdown]
# ## What a call of the class does
#
# ![Python makes an empty object. Then init fills in its attributes through self. Then the finished
# object gets the name small.](../figures/lectures_early/making.png)
#
# `small = Seed("poppy", 1)` gives two arguments. Python supplies `self`.

# %% [markdown]
# Notes: Minute 11. Act it out with a sheet of paper. Take a blank one, hand it to a student who
# plays `__init__` and writes three lines on it, and then stick the label `small` on it. We never
# call `__init__` by name.

# %% [markdown]
# ## Each object has its own

# %%
small = Seed("poppy", 1)
large = Seed("sunflower", 50)
large.cracked = True
print(small.cracked, large.cracked)
print(small.weight + large.weight)

# %% [markdown]
# **Ask the room.** What will it print?

# %% [markdown]
# **Answer.** `False True` and `51`. Cracking one seed does nothing to the other.

# %% [markdown]
# Notes: Minute 13. The dot is the same as in `ant.x`. Those who say `True True` think that the
# attribute lives in the class. Go back to the picture with the two objects.

# %% [markdown]
# ## A missing word
#
# ```python
# class Seed:
#     def __init__(self, plant, weight):
#         self.plant = plant
#         weight = weight
# ```
#
# **Ask the room.** `Seed("poppy", 1)` works. But what happens when we ask for its `weight`?

# %% [markdown]
# **Answer.** An `AttributeError`. Without `self.`, that was only a variable of the function, and
# it vanished. **What an object should remember starts with `self.`**

# %% [markdown]
# Notes: Minute 15. This is the commonest slip of the lab. The error appears far from its cause, so
# teach the reflex: if an attribute is missing, look at `__init__`.

# %% [markdown]
# ## Methods


# %%
class Timer:
    def __init__(self, ticks):
        self.left = ticks

    def tick(self):
        self.left = max(0, self.left - 1)

    def is_up(self):
        return self.left == 0


# %% [markdown]
# A function inside a class is a **method**. Some methods change their object, and others answer a
# question about it.
#
# **Ask the room.** Which is which here? And which sort are `ant.turn` and `ant.blocked`?

# %% [markdown]
# **Answer.** `tick` and `turn` change their object. `is_up` and `blocked` return an answer.

# %% [markdown]
# Notes: Minute 17. Build it up aloud: what must a kitchen timer remember, what can you do to it,
# and what can you ask it? Those three questions design any class. `max` keeps it from going below
# 0.

# %% [markdown]
# ## Who is `self`?
#
# ![In the call nap.tick(), the object nap becomes the parameter self of the method
# tick.](../figures/classes/self_is.png)
#
# The object **in front of the dot** becomes `self`. So one method serves all timers.

# %% [markdown]
# Notes: Minute 20. Tell the whole room: "Touch your nose." There was one instruction, and
# everybody touched a different nose. `self` is the word "your". Then address one student by name:
# that is the part in front of the dot.

# %% [markdown]
# ## Two timers

# %%
egg = Timer(2)
nap = Timer(5)
egg.tick()
nap.tick()
egg.tick()
print(egg.left, nap.left)
print(egg.is_up(), nap.is_up())

# %% [markdown]
# **Ask the room.** What will it print?

# %% [markdown]
# **Answer.** `0 4` and `True False`. Unlike `count_step`, a timer **remembers** the calls before.

# %% [markdown]
# Notes: Minute 22. Let two students be the timers, and show `left` with their fingers while you
# read the lines aloud. For each call, ask who `self` is now.

# %% [markdown]
# ## A puzzling message
#
# ```python
#     def tick():
#         self.left = max(0, self.left - 1)
# ```
#
# ```text
# TypeError: Timer.tick() takes 0 positional arguments but 1 was given
# ```
#
# **Ask the room.** We called `egg.tick()`, with empty brackets. Which argument was given?

# %% [markdown]
# **Answer.** `egg` itself. Every method needs `self` as its first parameter.

# %% [markdown]
# Notes: Minute 25. Everybody will see this message in the lab, and it makes no sense until you
# know about the object in front of the dot. "Positional" just means an argument without a keyword.

# %% [markdown]
# ## Two names

# %%
tea = Timer(3)
same = tea
other = Timer(3)
same.tick()
print(tea.left, same.left, other.left)

# %% [markdown]
# **Ask the room.** `3 2 3`, `2 2 3` or `2 2 2`?

# %% [markdown]
# Notes: Minute 27. Take a vote, let neighbours try to convince each other, and vote again. Then
# run it. Most choose the first, because they take `=` for a copy.

# %% [markdown]
# ## One object
#
# ![The names tea and same both lead to one timer, with 2 left. The name other leads to a second
# timer, with 3 left.](../figures/lectures_early/names.png)
#
# `same = tea` gives the same timer a second name. Only calling the class makes a new one.

# %% [markdown]
# Notes: Minute 29. Count the calls of `Timer`: there are two, so there are two objects. This is
# also why a helper can turn your ant. Its parameter is a second name for that very ant. Lists and
# dicts behave in the same way.

# %% [markdown]
# ## Objects in lists, and lists in objects


# %%
class Kitchen:
    def __init__(self):
        self.timers = []

    def start(self, ticks):
        self.timers.append(Timer(ticks))

    def tick(self):
        for timer in self.timers:
            timer.tick()


# %% [markdown]
# **Ask the room.** You have been using something very like this class for weeks. What?

# %% [markdown]
# **Answer.** The world. It holds a list of agents, and in each tick it gives every one a turn.

# %% [markdown]
# Notes: Minute 31. Each kitchen gets its own empty list. There are now two methods called `tick`,
# and the object in front of the dot decides which one runs. Inside the loop, `self` is the kitchen
# and `timer` is one of its timers.

# %% [markdown]
# ## Building on a class
#
# ![A Hopper has its own init and walk, and each calls that of Walker through super. It has no
# report, so it uses that of Walker.](../figures/classes/building_on.png)
#
# A new class can **inherit** from an old one, and say only what differs. Python looks for a method
# in the object's own class first, and then in the old one.

# %% [markdown]
# Notes: Minute 33. A hopper is a walker that also hops. Copying the whole class would work, but
# then every mistake has to be fixed twice. Students meet these two classes in the lab. We try the
# idea on the timer.

# %% [markdown]
# ## A timer that rings


# %%
class Alarm(Timer):
    def tick(self):
        super().tick()  # do what a Timer does
        if self.is_up():
            print("Ring!")


alarm = Alarm(2)
alarm.tick()
alarm.tick()

# %% [markdown]
# **Ask the room.** How often does it ring? And without the line with `super()`?

# %% [markdown]
# **Answer.** Once. Without that line it never rings: the new `tick` *replaces* the old one, so
# nothing counts down.

# %% [markdown]
# Notes: Minute 35. Ask where `__init__` and `is_up` come from: both are inherited. Somebody may
# suggest `self.tick()` in place of `super().tick()`. That would call the new method again, without
# end.

# %% [markdown]
# ## An ant is an object too

# %%
from antsim import Ant


class Zigzag(Ant):
    def __init__(self):
        self.bend = 90

    def step(self):
        self.mark()
        if self.blocked():
            self.turn(150)
        elif self.age % 6 == 0:
            self.turn(self.bend)
            self.bend = -self.bend
        self.forward()


# %% [markdown]
# **Ask the room.** The world calls `step` in every tick. What does this ant remember, and what
# will it draw?

# %% [markdown]
# Notes: Minute 38. `Ant` is a class, and `forward` and `turn` are its methods. What we used to
# call `ant` is now `self`. It remembers which way to turn next. Those who overlook the minus sign
# expect a square.

# %% [markdown]
# ## An ant with a memory

# %%
world = antsim.scenario("first-ant", ant=Zigzag, ants=3, piles=0, diffusion=0, seed=1)
world.show()  # still at tick 50

# %% [markdown]
# Notes: Minute 40. We hand over the class, and the world makes three objects from it. Pause, click
# on an ant, and find `bend` among its attributes. **Step** until it changes its sign.

# %% [markdown]
# ## What would you remember?
#
# **Ask the room.** What could a forager do better, now that it can remember?

# %% [markdown]
# **Answer.** It could go back to the pile that it found, give up on a street that leads nowhere,
# or keep running for a while after it has seen a beetle.

# %% [markdown]
# Notes: Minute 42. For each idea, ask which attribute it needs, and which value that has at the
# start. Next week the beetles arrive, and the ants need these ideas.

# %% [markdown]
# ## In the lab
#
# - A **class** is a plan, and calling it makes an **object**.
# - **`__init__`** gives each object its attributes.
# - In a **method**, `self` is the object in front of the dot.
# - A class can **build on** another, and `super()` reaches the old methods.
#
# You write five classes. One is a berry bush, which makes the food in your own world grow back.

# %% [markdown]
# Notes: Minute 43. Before they write a class, students should answer the three questions: what
# does it remember, what can you do to it, and what can you ask it? After changing a class they
# must make its objects again, since old objects keep the old class.
