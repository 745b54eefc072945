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
# # Lab 12: The final project
#
# Two colonies, one map, 1,000 ticks. The one that brings home more crumbs wins.

# %%
import antsim
from antsim import Ant, Beetle, Carcass, Food, Place

antsim.scenario("arena", ant="raiders", rival="trailers", seed=3).show()

# %% [markdown]
# Until now you were told what to build. This time your team decides. Choose **one** project:
#
# - **A. A colony** for the class's tournament. The prize is one cent.
# - **B. A world** of your own, about anything that consists of many small actors.
#
# Today you try both, choose, and get a first version through the entry check. Part 4 has the
# rubric, and your place in the tournament does not count for your mark. This lab has four new
# ideas:
#
# 1. **Design** turns a big wish into small steps, and tests each before the next.
# 2. **Sparring** tells you whether a change has helped.
# 3. **Fair play** limits what an ant may know, and how long it may think.
# 4. **A world of your own** has kinds, looks and measures, and answers a question.
#
# ## 1. Option A: a colony
#
# | The arena | |
# |---|---|
# | The map | It looks the same from both hills, and is new for each seed. |
# | Your colony | 40 ants and one store. Once it holds 2 crumbs an ant, 6 more raise a child. |
# | Food | Piles of 300 crumbs, which are replaced. Prey is worth 5 and a beetle 40, if hauled. |
# | Dangers | Two beetles, a little slower than you. A foe's bite costs 5 of an ant's 100 energy. |
# | Scent | Only your own ants can smell yours. One spot holds at most 100. |
#
# ### Bring your ant
#
# Your entry starts from the ant that you have grown since lab 01. An entry must stand alone, so the
# next cell replaces itself with that ant's code, from your saved labs. **Run it twice:** once to
# fetch the code, and once to define `MyAnt`.

# %%
from antsim.mine import bring_my_ant

bring_my_ant()

# %% [markdown]
# `Contender` is your entry. Give it a team name. Then change `Contender(Ant)` to
# `Contender(MyAnt)` and delete its `step`, so that it does all that your ant does. If you would
# rather make a fresh start, keep it as it is.


# %%
# HIDDEN SEED: 418305927
class Contender(Ant):
    # BEGIN SOLUTION
    # STARTER: team = ""  # up to 40 characters
    # STARTER: motto = ""
    team = "The Crumb Snatchers"
    # ALLOW drop line: An entry needs no motto.
    motto = "Leave no crumb behind."
    # END SOLUTION

    def step(self):
        food = self.nearest(Food)
        if self.carrying:
            self.mark()
            self.face(self.home)
            self.drop()
        elif food:
            self.face(food)
            self.take(food)
        elif self.blocked():
            self.turn(150)
        elif self.smell(30) > self.smell(-30):
            self.turn(15)
        elif self.smell(-30) > self.smell(30):
            self.turn(-15)
        else:
            self.turn(self.random(-20, 20))
        self.forward()


# %% [markdown]
# ### Watch a match
#
# You are blue. Five sparring colonies are waiting, and each adds one idea to the one before.
#
# | `rival=` | Its idea |
# |---|---|
# | `"drifters"` | Search at random, and carry home what you find. |
# | `"homers"` | Remember the pile. |
# | `"trailers"` | Lay a trail for the others. |
# | `"racers"` | Turn sharply, and dodge beetles. |
# | `"raiders"` | Bite. |
#
# Will you beat the homers? Guess, then run. **Click on a blue ant** that seems to be wasting its
# time, and find out which of your lines it is running.

# %%
antsim.scenario("arena", ant=Contender, rival="homers", seed=1).show()

# %% [markdown]
# ### Measure it
#
# One match proves little. `spar` plays each map from both sides, under the tournament's rules. A
# win is 1 point and a draw is half. The first run takes a little longer.

# %%
from antsim.tournament import objection, spar

matches = spar(Contender, "homers", maps=2)
matches

# %% [markdown]
# To watch one of these, give its `seed` and `swapped` to `antsim.scenario` above. With
# `swapped=True`, you are red. The lost ones teach you the most.
#
# `spar` also takes a class as its rival, so keep a copy of your last version
# under another name, and make the new one beat it.
#
# ### Fair play
#
# An entry may use the Python that you have learnt, from lists and dicts to classes, `math` and
# `random`. But each ant must get by on its own senses and its own memory.
#
# | An entry may | It may not |
# |---|---|
# | Keep anything in its own attributes | Use `global`, or change a list that all ants share |
# | Use `smell` and `mark` | Use `sense` or `deposit`, which reach the rival's scent |
# | Read `self.world.tick`, `.width` and `.height` | Use anything else of the world |
# | Add methods, functions and classes | Replace what `Ant` has, such as `speed` or `forward` |
# | Call the built-in behaviours, such as `forager` | Use `try` or `random.seed` |
#
# `objection` lists all that the tournament would object to. Which line of this class will it name?
# Run it, and then repair that line, until nothing is printed.


# %%
class Spy(Ant):
    team = "The Spies"

    def step(self):
        self.forward()
        if self.sense("trail", 0, 3, 1 - self.colony) > 0.1:
            self.turn(90)


print(objection(Spy))

# %% [markdown]
# Thinking has a **budget**: in one turn, an ant may go round loops and call your own functions
# 1,000 times in all. A colony that needs more, or raises an error, **forfeits** that match. No
# check can see this coming, so look at the `forfeit` column whenever you spar. If the table cuts
# it off, print that one entry, as below. What goes wrong here?


# %%
class Dreamer(Ant):
    def step(self):
        while not self.nearest(Food):
            self.turn(10)
        self.forward()


print(spar(Dreamer, "drifters", maps=1)["forfeit"][0])

# %% [markdown]
# <details><summary>Why does it never end?</summary>
#
# An ant sees all round itself, so turning shows it nothing new, and the world stands still during
# its turn. Use `if`, and let the next tick do the repeating.
#
# </details>
#
# ### Two tools for a team of ants
#
# **Jobs.** `self.id % 4` is 0 for about every fourth ant, so those can do another job.
#
# **News.** `self.nearest(Ant)` may be a foe. If you ask for your own class, you get a friend, and
# can read its attributes. Below, ants that see a beetle sound the alarm, and their friends pass it
# on with a weaker voice. What else could ants tell each other?


# %%
class Crier(Ant):
    alarm: int = 0

    def step(self):
        self.alarm = max(0, self.alarm - 1)
        for friend in self.nearby(Crier):
            self.alarm = max(self.alarm, friend.alarm - 3)
        if self.nearest(Beetle):
            self.alarm = 12
        if self.alarm > 0:
            self.say("!")
        if self.blocked():
            self.turn(150)
        else:
            self.turn(self.random(-30, 30))
        self.forward(0.4)


antsim.scenario("arena", ant=Crier, rival="drifters", size=(105, 70), rocks=0, seed=2).show()

# %% [markdown]
# ## 2. Option B: a world
#
# A world starts with a **question**. Ours is: *how dense can a forest be before one spark burns it
# all?* We build it in four steps, and look at it after each. Yours can grow in the same way.
#
# ### Step 1: the least that moves
#
# One kind, one rule. A tree catches fire from a burning neighbour, burns for 15 ticks, and is gone.
# The `World` lists its kinds and its parameters, and `setup` puts the first agents in.

# %%
from antsim import Agent, Ruled, World, parameter


class Tree(Agent):
    burning: Ruled[bool] = False
    fuel: Ruled[int] = 15
    sight = 3
    radius = 0.9

    def update(self):
        if self.burning:
            self.fuel -= 1
            if self.fuel == 0:
                self.die()
        elif self.random() < self.world.dryness:
            fire = self.nearest(Tree, where=lambda other: other.burning)
            self.burning = fire is not None


class Woods(World):
    kinds = (Tree,)
    size = (60, 40)
    pace = 8  # ticks in a second
    trees: int = parameter(550, "trees at the start", 0, 2000, fixed=True)
    dryness: float = parameter(0.25, "the chance to catch fire in a tick", 0, 1)

    def setup(self):
        self.add(Tree, self.trees)
        self.add(Tree, x=self.width / 2, y=self.height / 2, burning=True)


Woods(seed=1).show()

# %% [markdown]
# ### Step 2: see it and count it
#
# It works, but the fire cannot be seen. `looks` says how to draw each kind, from ovals, lines and
# polygons. `measures` gives the number that answers our question, `finished` ends the run, and a
# `@tool` is for the mouse. Run it, press **Reset**, and try the lightning under **Change**.

# %%
from antsim import Looks, Oval, Polygon, Sprite, tool

CROWN = Oval(0, 0, 2.2, 2.2, "forestgreen", outline=0.1)
FLAME = Polygon(
    [(0, -1.2), (1.1, -0.4), (0.9, 1), (0.4, 0.5), (0, 1.9), (-0.4, 0.5), (-0.9, 1), (-1.1, -0.4)],
    "orangered",
    when="burning",
)
GLOW = Oval(0, -0.2, 1, 1.3, "gold", when="burning")
TREE = Sprite([CROWN, FLAME, GLOW], turns=False)


class Wildfire(Woods):
    looks = Looks(ground="#6b5b3e", sprites={Tree: TREE})

    def measures(self):
        return {
            "burning": self.column(Tree, "burning").sum(),
            "percent_left": 100 * self.count(Tree) / (self.trees + 1),
        }

    def finished(self):
        return self.latest["burning"] == 0

    @tool
    def lightning(self, x, y):
        """Click to start a fire."""
        self.add(Tree, x=x, y=y, burning=True)


Wildfire(seed=1).show()

# %% [markdown]
# ### Step 3: someone who decides
#
# A tree only has a rule. A firefighter has a **behaviour**, `step`, which can change only the
# firefighter. To change a tree it makes a `@request`, which the world grants if the tree is in
# reach. Can eight of them save this forest?

# %%
from antsim import request


class Firefighter(Agent):
    speed = 0.8
    sight = 30
    radius = 1

    def step(self):
        fire = self.nearest(Tree, where=lambda tree: tree.burning)
        if fire:
            self.face(fire)
            self.douse(fire)
            self.forward()

    @request
    def douse(self, tree: Tree):
        tree.burning = False


HELMET = Sprite([Oval(0, 0, 1.4, 2.4, "navy"), Oval(0.1, 0, 1.5, 1.3, "white", gloss=0.8)])


class Brigade(Wildfire):
    kinds = (Tree, Firefighter)
    looks = Looks(ground="#6b5b3e", sprites={Tree: TREE, Firefighter: HELMET})
    crew: int = parameter(8, "firefighters", 0, 100, fixed=True)

    def setup(self):
        super().setup()
        self.add(Firefighter, self.crew)


Brigade(seed=1).show()

# %% [markdown]
# ### Step 4: answer the question
#
# Your world gets sweeps for free. Will the share that is left fall in a straight line as the forest
# gets denser? Sketch your guess, then run.

# %%
fires = antsim.sweep(Wildfire, vary={"trees": [200, 300, 400, 500, 600]}, seeds=5, workers=1)
chart = antsim.plot(fires, "percent_left")

# %% [markdown]
# It falls fastest in the middle. Over 20 seeds, 72% of 300 trees were left on average, but only 9%
# of 500. In between, the fire begins to find a way from tree to tree through the whole forest. No
# line of ours mentions such a **threshold**. A result that you did not put in is what makes a world
# worth building.
#
# `docs/modellers/own-world.md` lists all that a world can declare, such as fields for grass or
# smoke, births, charts and buttons.
#
# ### Or start from a classic
#
# You need not start from nothing. Each of these famous models is one short file.
#
# | Classic | What happens | A question of your own |
# |---|---|---|
# | `epidemic` | An illness spreads by contact. | Does it help if the sick stay at home? |
# | `network_epidemic` | It spreads among friends. | Whom would you vaccinate first? |
# | `evacuation` | A crowd leaves a room. | Does a pillar in front of the door help? |
# | `traffic` | Jams appear out of nothing. | How many careful drivers prevent them? |
# | `schelling` | Mild tastes divide a town. | What if some people like a mixed street? |
# | `wealth` | Fair trades make a few rich. | Which tax keeps people equal? |
# | `sugarscape` | Foragers compete for sugar. | What changes if there are seasons? |
# | `prisoners_dilemma` | Players copy the best neighbour. | Does cooperation survive mistakes? |
# | `termites` | Wood chips end up in piles. | Can they sort two kinds of wood? |
# | `forest_fire` | Fire crosses a forest. | How much does wind matter? |
# | `life` | Cells live and die by two rules. | Which other rules keep things moving? |
#
# Watch some first. In a scenario's name, write `-` in place of `_`.

# %%
antsim.scenario("schelling", seed=1).show()

# %% [markdown]
# To get a classic's code, run these two lines in a new cell, with its name in both. The cell
# replaces itself with the file, which is then yours to change and run.
#
# ```
# from antsim.models.classics import schelling
# %load -n schelling
# ```
#
# The last class in the file is the world. Show it as we showed `Woods`. Name the classic in your
# report: only what you add counts as your own idea. Some more questions that make good worlds:
#
# - Is one long queue for all the tills quicker than a queue for each?
# - Where do footpaths form on a lawn, if people prefer trodden grass?
# - Can fireflies that see only their neighbours learn to flash together?
#
# ## 3. Your project
#
# Double-click this cell, and write your plan **before** you write code.
#
# - **Our goal or question:**
# - **The smallest version that runs:**
# - **Three improvements, the most promising first:**
# - **The number that tells us whether they worked:**
# - **Who does what:**
#
# For a colony, work on `Contender` above. For a world, add cells here.
#
# ### The entry check (1 point)
#
# Set `final_project` to your class, such as `final_project = Contender`. The check sees only the
# cells above it, so define your class there. It asks for this:
#
# - **Both:** the class has a line `team = "..."` with your team's name.
# - **A colony** keeps to the rules of fair play, and plays the first 30 ticks of a match without a
#   forfeit.
# - **A world** has a `parameter` and its own `measures`. It starts with some agents, runs for 20
#   ticks without an error, and gives the same measures twice from the same seed.
#
# <details><summary>Hint 1</summary>
#
# After each change to your class, run its cell, then the next cell, and then the check.
#
# </details>
# <details><summary>Hint 2</summary>
#
# `print(objection(Contender))` lists all that is wrong with a colony, each with its line.
#
# </details>

# %%
final_project = Contender  # SOLUTION


# %%
# CHECK HELPERS
def _seed():
    """The grader uses the same, so a rare error cannot cost the point by bad luck."""
    return 885440


def _check_colony(colony, trial):
    from antsim.tournament import objection, spar

    problem = objection(colony)
    trial.expect(
        not problem,
        "The tournament accepts it.",
        problem,
        "Repair each of these, and run the cells again. The rules are under Fair play.",
    )
    matches = spar(
        colony, "drifters", maps=1, first_seed=_seed(), time_limit=30, ants=20, compiled=False
    )
    forfeit = max(matches["forfeit"])
    trial.expect(
        not forfeit,
        "It plays 30 ticks without a forfeit.",
        forfeit,
        "An error loses the match, and so does a loop that goes on too long. Look at that line.",
    )


def _check_world(kind, trial):
    team = getattr(kind, "team", "")
    trial.expect(
        isinstance(team, str) and team.strip(),
        "It has your team's name.",
        "It has no name yet.",
        f'Give `{kind.__name__}` a line like `team = "Our name"`.',
    )
    trial.expect(
        any(name != "size" and not one.is_total for name, one in kind.parameters.items()),
        "It has a parameter.",
        "It has none but `size`.",
        "Which number would you vary in an experiment? Declare it with `parameter(...)`.",
    )
    trial.expect(
        kind.measures is not World.measures,
        "It has its own `measures`.",
        "It has none.",
        "Which number answers your question? Return it from `def measures(self):`.",
    )
    stories = []
    for _ in range(2):
        world = trial.world(kind, seed=_seed())
        trial.expect(
            any(world.count(one) for one in world.kinds),
            "It starts with some agents.",
            "It is empty.",
            "Put them in with `self.add(...)` in `setup`.",
        )
        trial.run(world, 20)
        stories.append(world.history)
    trial.expect(
        stories[0].equals(stories[1]),
        "The same seed gives the same measures.",
        "Two runs differed.",
        "Keep what changes in attributes or totals, and not in a global variable.",
    )


# %%
@antsim.check("final_project", points=1, trials=1, seconds=30)
def _(final_project, trial):
    trial.expect(
        isinstance(final_project, type) and issubclass(final_project, (Ant, World)),
        "A class that builds on `Ant` or on `World`.",
        f"It is `{final_project!r}`.",
        "Give the name of your class, without brackets or quotes.",
    )
    if issubclass(final_project, World):
        _check_world(final_project, trial)
    else:
        _check_colony(final_project, trial)


# %% [markdown]
# ## 4. The rubric
#
# The project is worth 10 points. Your instructor gives nine of them, by reading this notebook.
#
# | Part | Points | For full points | For about half |
# |---|---|---|---|
# | Entry check | 1 | It passes. | |
# | Design | 3 | Three ideas of your own work together, and can be seen at work. | One idea does. |
# | Code | 2 | Short methods, telling names and constants, no copies. | It is hard to read. |
# | Evidence | 3 | A claim, tested on 20 seeds or more, with its uncertainty. | A few runs. |
# | Report | 1 | It says what worked, what did not, and who did what. | It tells only of wins. |
#
# For a colony, a good claim is "this idea helps": spar with it and without it. For a world, it is
# the answer to your question. What you take from this lab or from a sparring colony is welcome if
# you say so, but it is no idea of your own. An idea that failed, and was measured well, earns full
# points for evidence.
# QUESTION design (whole notebook): Do ideas of the team's own work together?
# RUBRIC 1.5: One idea of your own can be seen at work.
# RUBRIC 1.5: Three ideas of your own work together.
# QUESTION code (whole notebook): Is the team's code easy to read?
# RUBRIC 1: The project has code of your own, which a reader can follow.
# RUBRIC 1: It has short methods, telling names and constants, and no copies.
# QUESTION evidence (whole notebook): Is a claim measured well, even if the idea failed?
# RUBRIC 1.5: A claim is tested on a few runs.
# RUBRIC 1: It is tested on 20 seeds or more.
# RUBRIC 0.5: Its uncertainty is given.
# QUESTION report: Does the report say what worked, what did not, and who did what?
# RUBRIC 0.5: It says what worked.
# RUBRIC 0.5: It says what did not work, and who did what.
#
# ### Your report
#
# *Double-click here and write about a page. Put your experiments in cells below it.*
#
# ## Things to try
#
# - The starting colony gets stuck behind rocks. How many crumbs does that cost?
# - No sparring colony hunts prey, fights beetles or passes on news.
# - The map looks the same from both hills. If there is a pile at `(x, y)`, where is another?
# - How many matches does it take to tell a colony that wins 60% from one that wins 50%?
# - In `Brigade`, is it better to double the crew or its speed? What if they felled trees instead?
#
# ## A baseline to beat
#
# Over 40 matches against each, the starting colony takes 98% of the points from the drifters, 53%
# from the homers, **33% from the trailers**, 3% from the racers and none from the raiders. How far
# up can you climb?

# %%
results = spar(Contender, "trailers", maps=2)  # make it 20 when you mean it
print(f"{results['points'].mean():.0%} of the points in {len(results)} matches")

# %% [markdown]
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file, once for your team.
#
# This is the last lab. **Next** comes the tournament, where your colony meets the others.

# %%
import antsim

antsim.hand_in()
