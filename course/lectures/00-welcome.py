# %% [markdown]
# # Lecture 00: Who is in charge?
#
# Ants, birds and traffic jams, and how you will learn to program with them.

# %% [markdown]
# Notes: Minute 0. Nobody needs a laptop today. Page Down goes on, and Shift+Enter runs a slide's
# code. **The 15-minute version:** give slides 2, 3, 5, 8 to 10, 16, 21 and 22, and page past the
# rest. Code that you skip runs by itself when it is needed.

# %% [markdown]
# ## Just watch

# %%
import antsim

antsim.scenario("standard", seed=1).show()  # still at tick 600

# %% [markdown]
# Notes: Minute 1. Run the cell, and say nothing for half a minute. Then name what is there: two
# colonies, their hills, piles of food and a few beetles. The coloured haze is scent. Ask people to
# call out anything that looks planned. Raise the **Speed** if streets are slow to appear.

# %% [markdown]
# ## Who is in charge?
#
# The ants have built streets, and the streets lead to the food.
#
# **Ask the room.** Which ant decides where the streets go?

# %% [markdown]
# **Answer.** None. There is no queen in this program, no map and no plan. Each ant sees 8 steps
# far, on sand that is 270 steps wide, and all of them follow the same short list of rules.

# %% [markdown]
# Notes: Minute 3. Most will say the queen, or a scout. Real queens give no orders either: they lay
# eggs. If somebody says "the programmer", agree that a person wrote the rules, and promise that
# the rules fit on one slide and do not mention streets.

# %% [markdown]
# ## One ant, close up

# %%
antsim.scenario("first-ant", seed=7).show()  # still at tick 60

# %% [markdown]
# Notes: Minute 5. Press **Pause**, and click on the ant. The panel shows what it has just done and
# why, and the circle is all that it can see. Press **Step** a few times. Do not explain the code
# in the panel. The point is that nothing is hidden: we can ask any ant for its reasons.

# %% [markdown]
# ## Agents
#
# ![In each tick an agent senses, decides and acts. Its actions change the world, and the world is
# what it senses next.](../figures/lectures_early/agent.png)
#
# - An **agent** senses its surroundings, decides, and acts.
# - A **world** holds the agents and enforces the rules: nobody walks through a rock.
# - Time passes in **ticks**. In each tick, every agent gets one turn.

# %% [markdown]
# Notes: Minute 7. Go round the loop once with the ant: it sees food, decides to fetch it, and
# takes a step. Then go round it with a driver, who sees brake lights. An agent need not be clever,
# or even alive.

# %% [markdown]
# ## Two ways to describe a crowd
#
# | | From above | From below |
# |---|---|---|
# | We describe | the whole | one individual |
# | For ants | "A street leads to the food." | "If it smells stronger on the left, turn left." |
# | For traffic | "The jam is 3 km long." | "If the car ahead is close, brake." |
#
# An **agent-based simulation** describes only the individuals. The computer repeats their rules,
# and we watch what the whole does.

# %% [markdown]
# Notes: Minute 9. Ask for a third row, about a rumour or a cold. "Half of the class has it" is
# from above, and "I pass it to my neighbour" is from below. The view from below suits beginners,
# because you can always ask: what would I do, if I were this ant?

# %% [markdown]
# ## Two orders are enough to walk
#
# ![Positive angles turn an ant to its own left, and negative ones to its own
# right.](../figures/senses/angles.png)
#
# `ant.turn(45)` turns the ant on the spot. `ant.forward()` takes one step.

# %% [markdown]
# Notes: Minute 11. Turn your back to the room, and act out both orders. Left means the ant's left,
# and not that of the screen.

# %% [markdown]
# ## A program is a list of orders


# %%
def dancer(ant):
    ant.mark()  # leave a scent, so that we can see the path
    ant.turn(6)  # turn 6 degrees to the left
    ant.forward()  # take one step


# %% [markdown]
# The first line gives the list a name. The ant follows the other three in every tick.
#
# **Ask the room.** What will the ant's path look like?

# %% [markdown]
# Notes: Minute 13. Run the cell. Nothing moves, because so far we have only written the orders
# down. Let everybody draw a guess in the air. Many expect one step and a stop, or a straight line
# that leans to the left.

# %% [markdown]
# ## The dancer

# %%
antsim.scenario("first-ant", ant=dancer, piles=0, seed=1).show()  # still at tick 55

# %% [markdown]
# Notes: Minute 15. Let it finish a lap. Then take a number from the room, press Page Up, put it in
# place of the `6`, and press Shift+Enter. Come back and press **Start**. A larger number gives a
# smaller ring, which surprises many. Put the `6` back, and run that cell again.

# %% [markdown]
# ## Where is the circle?
#
# ![Four turns of 90 degrees make a square, twelve of 30 make a rough ring, and sixty of 6 make a
# circle.](../figures/lectures_early/ring.png)
#
# **Ask the room.** The program has no word for a circle. Where does the circle come from?

# %% [markdown]
# **Answer.** From repeating. A small turn and a small step, 60 times over, add up to a ring. The
# world does the repeating: it calls `dancer` once in every tick.

# %% [markdown]
# Notes: Minute 17. In each picture the turns add up to 360 degrees. This is a first, small case of
# today's theme: the result has a property that is in none of the orders.

# %% [markdown]
# ## Mistakes are normal
#
# Misspell one word, as in `ant.foward()`, and the ant stops with a message.
#
# - The message says **what** is wrong, and in **which line**.
# - Nothing breaks. You fix the line, and run it again.
# - A computer does what you **say**, and never what you mean.
#
# Programmers see such messages all day. They are just quick at reading them.

# %% [markdown]
# Notes: Minute 19. Do it live: go back to `dancer`, misspell `forward`, run the cell, and press
# **Start** in the view. Read the message aloud together. Then repair it and run it again. Stay
# visibly relaxed, since many beginners take a red message for a verdict on themselves.

# %% [markdown]
# ## The same orders, twelve times

# %%
antsim.scenario("first-ant", ant=dancer, ants=12, piles=0, diffusion=0, seed=1).show()

# %% [markdown]
# Notes: Minute 22. Before you run it: twelve ants start at the hill, each facing its own way, and
# all get the very same three lines. What picture will they draw? It is a flower of twelve rings.
# Ask whether any ant would walk differently if the others were not there. None would.

# %% [markdown]
# ## More is different
#
# Those ants ignore each other, so twelve of them are just one ant twelve times.
#
# It gets interesting when agents **react** to each other.
#
# **Ask the room.** The birds on the next slide see only their neighbours. Which bird leads? And
# which rules would you give a bird, to get a flock?

# %% [markdown]
# Notes: Minute 24. Read the questions out now, so that people know what to look for. Collect the
# answers after the demo.

# %% [markdown]
# ## Birds

# %%
antsim.scenario("boids", seed=1).show()

# %% [markdown]
# Notes: Minute 25. Let everybody pick one bird at the front of a flock, and follow it with their
# eyes. It does not stay at the front. Give neighbours a minute to agree on two rules. "Follow the
# leader" will come up: ask how a bird would know which one that is.

# %% [markdown]
# ## Three rules, and no leader
#
# ![A bird steers towards the centre of its neighbours, matches their velocity, and moves away from
# the nearest.](../figures/boids/three_rules.png)
#
# Stay near your neighbours, fly the way that they fly, and do not bump into them. You can write
# these rules yourself in lab 08.

# %% [markdown]
# Notes: Minute 28. Tick off the rules that the room has found. Most rooms find two of the three.
# No rule mentions a flock, just as no order of the dancer mentioned a circle.

# %% [markdown]
# ## Emergence
#
# ![One ant finds food by luck. It leaves scent on its way home. Others follow the scent and add to
# it, which makes a street.](../figures/lectures_early/street.png)
#
# A pattern of the whole that is in none of the single rules is called **emergent**. The street is
# one, and so is the flock.

# %% [markdown]
# Notes: Minute 30. This answers the opening question. There are two rules: leave scent when you
# carry food, and turn towards scent when you do not. Students build exactly this in lab 00, in
# their first five minutes.

# %% [markdown]
# ## Try it without a computer
#
# Clap at your own pace. Then try to clap together with your two neighbours. Nobody conducts.
#
# **Ask the room.** Where else does order, or trouble, appear without anyone planning it?

# %% [markdown]
# **Answer.** A traffic jam with no accident at its front. A path worn across a lawn. A rumour, an
# epidemic, a price.

# %% [markdown]
# Notes: Minute 32. Keep your own hands still, or you become the conductor. Stop after half a
# minute, whether or not there is one beat, and ask who chose the tempo. For each example from the
# room, ask who the agents are and which rule they follow.

# %% [markdown]
# ## Why simulate?
#
# In a simulation you can change one thing and keep all the rest, luck included.
#
# Two colonies get the same sand, the same food and the same rules. On the right, scent fades 30
# times as fast.
#
# **Ask the room.** Which colony delivers more? Left, right, or no difference?

# %% [markdown]
# Notes: Minute 35. Take a vote by hands, and ask one voter of each side for a reason. Both have a
# case: lasting scent guides more ants, and fading scent is never out of date.

# %% [markdown]
# ## Slow fading, and fast

# %%
world = antsim.scenario("street", seed=1)
world.show(beside=world.restarted(evaporation=0.3))  # still at tick 600

# %% [markdown]
# Notes: Minute 37. Raise the **Speed**, and pause at about tick 600. By then the left has
# delivered 449 crumbs, and the right 171. On the right, a trail is gone before a second ant can
# use it.

# %% [markdown]
# ## What have we shown?
#
# **Ask the room.** Does this prove anything about real ants?

# %% [markdown]
# **Answer.** No. It shows what *these rules* lead to, and so far in just one run. A model can show
# that simple rules are enough to make a street. Whether real ants use them is a question for real
# ants.

# %% [markdown]
# Notes: Minute 39. Expect both "yes" and "nothing at all". The truth lies between: a model tells a
# biologist which experiment is worth doing. Lecture 03 shows one that was done with real ants.

# %% [markdown]
# ## The course
#
# | Labs | You build | You learn |
# |---|---|---|
# | 01 to 03 | An ant that fetches food and builds streets | Functions and decisions |
# | 03b to 04b | Walls, fast senses and bushes | Lists, loops and classes |
# | 05 and 06 | Beetles and an ecosystem | Agents that remember |
# | 07 | An experiment | How to measure a claim |
# | Two of 08 to 11 | Flocks, a hunt, evolution or a war | New worlds, with the same tools |
# | 12 | A tournament colony, or your own world | Design |
#
# By lab 06 you have a whole world that runs on your own code.

# %% [markdown]
# Notes: Minute 41. Say that no programming experience is needed. Each lab checks itself, so
# students know their points before they hand in. Add your own dates and rules here.

# %% [markdown]
# ## Now you
#
# - **Agents** follow simple rules, once in every **tick**.
# - Patterns **emerge** when agents react to each other.
# - A **simulation** lets you change one thing, and see what follows.
#
# Type `uv run antsim lab`, and do lab 00. In five minutes, your own ants build a street.

# %% [markdown]
# Notes: Minute 43. Lab 00 is not graded. Its purpose is to find out whose installation does not
# work, while there is time to fix it. On a JupyterHub, give its address in place of the command.
