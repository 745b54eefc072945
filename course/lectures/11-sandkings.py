# %% [markdown]
# # Lecture 11: Agents that know, talk and plan
#
# An ant reacts to what it sees. Today's agents have something on their minds.

# %% [markdown]
# Notes: Minute 0. This lecture needs labs 01 to 07. The creatures come from George R. R. Martin's
# story *Sandkings*, and the model from a paper by Ciecierski, Mai, Słupczyński and Zyskowski. At
# the end we read that paper's conclusion critically.

# %% [markdown]
# ## Four tribes in a terrarium

# %%
import antsim

antsim.scenario("sandkings-friendly", seed=1001).show()

# %% [markdown]
# Notes: Minute 1. Give each quarter of the room a tribe: blue, red, white or black. The last one
# alive wins. Raise the **Speed** for a minute, and let them cheer. Then press **Reset**. Under
# **Change**, drop a pizza near a corner, and wait until a party comes for it, which may take a few
# hundred ticks.

# %% [markdown]
# ## Who decided to fetch the pizza?
#
# - The mouth in each corner is a **Maw**. She never moves, and sees next to nothing.
# - Her **mobiles** explore, fetch and fight. They eat only what she gives them.
# - It takes seven mobiles to lift a pizza.
#
# **Ask the room.** What must happen before seven come for it?

# %% [markdown]
# Notes: Minute 4. Collect the steps on the board, in order. Many suggest scent, but there is none
# here. Others forget that the Maw has to be told. If they stall, ask who knows about the pizza just
# after it lands. Nobody does.

# %% [markdown]
# ## From a discovery to a deed
#
# ![A scout sees it, which is knowledge. It tells the Maw in a message. She ranks her plans by
# utility. A party fetches it, which is a task.](../figures/lectures_late/news.png)
#
# These four steps are today's plan.

# %% [markdown]
# Notes: Minute 6. Compare them with the board. If there is time, go back to the terrarium, open
# **Inspect**, and click the Maw. Use **Rewind** to find the pizza under *Messages*, *Knowledge* and
# *Schedule*.

# %% [markdown]
# ## Knowledge is a list of facts

# %%
terrarium = antsim.scenario("sandkings-friendly", seed=1)
terrarium.run(300)
red = terrarium.agents(antsim.Maw)[1]
for line in red.knowledge:
    print(line)

# %% [markdown]
# A **fact** has a thing, its place, and the tick in which somebody saw it.
#
# An ant acts on what it sees now. A Maw acts on what was seen some time ago.

# %% [markdown]
# Notes: Minute 8. We stop in tick 300, and read the red Maw's mind. She knows of a pizza from tick
# 266, and of a grape that is marked useless. Ask how old her news of the pizza is: 34 ticks.

# %% [markdown]
# ## Knowledge is not truth
#
# **Ask the room.** She sends seven mobiles for the pizza. What can have gone wrong by the time they
# arrive? And why does she keep a fact that is marked `useless`?

# %% [markdown]
# **Answer.** Another tribe may have taken it, so every task needs a way to give up.
#
# If she dropped the fact, the next scout's report would be news again, and she would send a second
# party.

# %% [markdown]
# Notes: Minute 10. "Useless" means "dealt with". Most would delete such a fact to save room.
# Compare it with a shopping list that several people write on: a crossed-out line says more than a
# missing one.

# %% [markdown]
# ## Messages wait in a queue
#
# ![A mobile sends messages into the Maw's queue, and she takes them all out at
# once.](../figures/sandkings/messages.png)
#
# - A **message** has a sender, a topic, and perhaps a content. It arrives in the next tick.
# - `receive()` hands over all that are waiting, and empties the queue.

# %% [markdown]
# Notes: Minute 12. A mobile cannot change the Maw's mind directly. It can only tell her, and she
# decides what to do about it. A mobile's voice carries 2 cells, so a scout has to walk home with
# its news.

# %% [markdown]
# ## Reading her messages

# %%
for line in red.messages[-3:]:
    print(line)

# %% [markdown]
# **Ask the room.** Another Maw uses this loop to feed all who ask. Why do they starve?
#
# ```python
# print(len(maw.receive()), "messages")
# for message in maw.receive():
#     ...
# ```

# %% [markdown]
# **Answer.** The first call has emptied the queue. Call it once, and keep the list.

# %% [markdown]
# Notes: Minute 14. Run the first cell, and read it as a story: a mobile reports the pizza, asks for
# food, and is fed. The puzzle is the commonest slip in the lab. It is usually caused by a `print`
# that was added to find another bug.

# %% [markdown]
# ## Too many things to do

# %%
options = [
    {"task": "cabbage", "profit": 10, "danger": 0},
    {"task": "pizza", "profit": 100, "danger": 0},
    {"task": "snake", "profit": 400, "danger": 24000},
    {"task": "raid", "profit": 1200, "danger": 10000},
]

# %% [markdown]
# **Ask the room.** Which should she do first? How would you tell a computer?

# %% [markdown]
# **Answer.** Give every option one number, its **utility**, and take the highest.

# %% [markdown]
# Notes: Minute 17. Each option is a dict. People first suggest a chain of `if`s. Ask how that chain
# would grow with a fifth kind of task, and a sixth. With a number, a new option needs no new
# comparison.

# %% [markdown]
# ## Python can rank anything

# %%
foods = ["pizza", "cabbage", "doughnut", "fig"]
print(sorted(foods))
print(sorted(foods, key=len))
print(max(foods, key=len))

# %% [markdown]
# `sorted` makes a new list, in rising order. `key=` says what to compare.
#
# **Ask the room.** What does the last line print: 8, or a word?

# %% [markdown]
# **Answer.** A word. The key is used only for comparing, and you get the items themselves.

# %% [markdown]
# Notes: Minute 19. Take predictions line by line. The first is alphabetical, and the second runs
# from "fig" to "doughnut". `min` works in the same way, and `reverse=True` makes `sorted` put the
# largest first. `max` is the "best so far" loop of lab 03b, ready made.

# %% [markdown]
# ## Three characters


# %%
def greedy(option):
    return option["profit"]


def timid(option):
    return -option["danger"]


def prudent(option):
    return option["profit"] / (1 + option["danger"])


# %% [markdown]
# **Take a vote.** What does each of these Maws do first?

# %% [markdown]
# Notes: Minute 22. The function that makes the number is the agent's whole character. Ask why the
# timid one has a minus sign: the highest number wins, and she wants the least danger. Note the
# votes for all three.

# %% [markdown]
# ## The same options, three choices

# %%
for character in [greedy, timid, prudent]:
    best = max(options, key=character)
    print(best["task"])

# %% [markdown]
# **Ask the room.** Why `1 +` in `prudent`? And why is there no `()` after `character`?

# %% [markdown]
# **Answer.** Safe tasks would divide by 0. And `max` needs the function itself, which it calls for
# each option, just as a world calls your ant.

# %% [markdown]
# Notes: Minute 24. The choices are the raid, the cabbage and the pizza. The cabbage surprises
# people: the timid Maw sees a tie, and `max` keeps the first. What a utility leaves out, the agent
# does not care about. The built-in Maws are prudent.

# %% [markdown]
# ## A task goes from stage to stage
#
# ![A task with two stages. False repeats a stage, True leads to the next, and GIVE_UP drops the
# task.](../figures/sandkings/stages.png)
#
# A **stage** is a function. It is called in every tick, and returns how things stand.

# %% [markdown]
# Notes: Minute 27. Fetching a pizza takes many ticks: assemble, march, lift, return. This is the
# state machine of lab 05, with its states in a row. We no longer write the `if`s that choose the
# state, because the task remembers how far it has got.

# %% [markdown]
# ## Two stages


# %%
def march(mobile, task):
    mobile.face(task.about)
    mobile.forward()
    return mobile.distance(task.about) == 0


def come_home(mobile, task):
    mobile.face(mobile.home)
    mobile.forward()
    return mobile.distance(mobile.home) <= 1


# %% [markdown]
# **Ask the room.** Why is there no `while` in `march`?

# %% [markdown]
# **Answer.** A mobile gets one step in a tick. The world does the repeating.

# %% [markdown]
# Notes: Minute 29. The comparison is `False` on the way, and `True` on arrival. `task.about` is
# whatever the task concerns, which here is a place.

# %% [markdown]
# ## Plan once, and work in every tick

# %%
from antsim.minds import Task


def tourist(mobile):
    if mobile.age == 0:
        middle = antsim.Place(25, 25)
        mobile.plan(Task("outing", (march, come_home), middle))
    mobile.work()


# %% [markdown]
# `plan` adds a task. `work` calls the current stage of the one with the highest utility.
#
# **Ask the room.** What will a tourist do when it is home again?

# %% [markdown]
# **Answer.** Nothing. A finished task is gone, and this one is planned only at birth.

# %% [markdown]
# Notes: Minute 31. The stages go into a tuple, without parentheses after their names. Many expect
# the tourist to set out again. Ask what it would take: another `plan`.

# %% [markdown]
# ## Tourists, live

# %%
antsim.scenario("sandkings-friendly", mobile=tourist, seed=1).show()  # still at tick 70

# %% [markdown]
# Notes: Minute 32. Lower the **Speed**. Each newborn walks to the middle and back, which takes
# about 40 ticks. Pause, click one, and watch the stage change under *Schedule*. Say that a more
# urgent task would interrupt the outing, which would later go on at the same stage.

# %% [markdown]
# ## Alliances are only messages
#
# A Maw who is too weak for a task asks the others. Each accepts if her share is worth the walk.
#
# ```text
# 830: white Maw to red Maw, ask for alliance: hunt scorpion
# 830: white Maw to black Maw, ask for alliance: hunt scorpion
# 831: red Maw to white Maw, reject: scorpion
# 831: black Maw to white Maw, accept: 5 mobiles against scorpion
# ```
#
# **Ask the room.** The scorpion is near the black Maw's corner. Why does red refuse?

# %% [markdown]
# **Answer.** She lives in the opposite corner, so her mobiles have the longest walk.

# %% [markdown]
# Notes: Minute 34. These lines are from the run on the next slide. Nobody here is kind or loyal:
# cooperation comes from messages and utility alone.

# %% [markdown]
# ## The deadly terrarium

# %%
antsim.scenario("sandkings-deadly", seed=1).show()  # still at tick 870

# %% [markdown]
# Notes: Minute 35. Here food is scarce, and the enemies are strong. Raise the **Speed**, and pause
# soon after tick 850. Green cross hairs mark the alliance's target. Click the white Maw, and read
# her messages. Then play God: drop a scorpion in the middle, and see who comes.

# %% [markdown]
# ## How to read a claim
#
# The paper's authors expected hardship to make the Sandkings eat each other. They concluded the
# opposite: **hardship makes allies, and plenty makes cannibals.**
#
# | Means of ten runs | Friendly | Deadly |
# |---|---|---|
# | Ticks | 7,972 | 3,599 |
# | Alliances | 3.2 | 4.5 |
# | Enemies dropped | 39.9 | 18 |
#
# **Ask the room.** Is the *friendly* terrarium the one with more enemies?

# %% [markdown]
# Notes: Minute 38. These are the paper's own numbers. Let the room puzzle over the last row until
# somebody looks at the first. A run lasts until only one Maw is left.

# %% [markdown]
# ## Compare rates, and not totals
#
# | In 1,000 ticks | Friendly | Deadly |
# |---|---|---|
# | Enemies dropped | 5.0 | 5.0 |
# | Alliances | 0.4 | 1.3 |
#
# Friendly runs just last longer. A **rate** makes runs of different lengths comparable.
#
# **Ask the room.** What else would you want to see before you believe the conclusion?

# %% [markdown]
# **Answer.** The spread between runs, a measure of cannibalism, and one change at a time: the
# deadly terrarium has both less food and stronger enemies.

# %% [markdown]
# Notes: Minute 40. Work out one cell: 39.9 / 7.972 = 5.0. One difference has vanished, and the
# other has grown to about three times. The missing items are those of lab 07. Take a vote on both
# claims, and keep the count for the lab.

# %% [markdown]
# ## Summary
#
# - **Utility** gives each choice a number, and `max` or `sorted` does the rest.
# - **Messages** carry news, which may be out of date when it is used.
# - **Tasks** go from stage to stage, and need a way to give up.
# - **Rates** compare runs of different lengths.
#
# **In the lab** you write a Maw's policy, and test both of the paper's claims on 200 runs.

# %% [markdown]
# Notes: Minute 44. Do not tell them how the test comes out. Bring today's vote to the lab, and
# compare it with their verdicts at the end.
