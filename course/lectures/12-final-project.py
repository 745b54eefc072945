# %% [markdown]
# # Lecture 12: Design
#
# How to get from a wish to a program that works, and how to know that it does.

# %% [markdown]
# Notes: Minute 0. For the final project, each team builds a colony for the tournament, or a world
# of its own. The first three parts today use colonies: small steps, luck and fair play. The fourth
# builds a world. The method is the same for both.

# %% [markdown]
# ## Two colonies, one difference

# %%
import antsim

antsim.scenario("arena", ant="homers", rival="trailers", seed=2).show()

# %% [markdown]
# Notes: Minute 1. This is the tournament's arena. The map looks the same from both hills, and
# whoever brings home more crumbs in 1,000 ticks wins. Ask the room: these colonies differ in one
# idea, so what is it? Let the match run to its end.

# %% [markdown]
# ## One idea makes a small change
#
# Both remember their pile. Red also lays a trail, so one ant's luck serves the whole colony.
#
# ```python
# class Trailer(Homer):
#     def go_home(self):
#         super().go_home()
#         self.mark()
#
#     def search(self):
#         ...  # follow the scent, if there is any
# ```
#
# All else comes from `Homer`. Short methods with one job each make such changes easy.

# %% [markdown]
# Notes: Minute 4. Ask what this would look like if `Homer` had one `step` of sixty lines. We would
# have to copy all of it. Someone will notice that red lost this match, by 451 to 520. Promise to
# come back to that.

# %% [markdown]
# ## One idea at a time
#
# ![Watch it and find the largest waste, change one thing, measure new against old, and keep the
# change only if it wins.](../figures/lectures_late/design_loop.png)
#
# Start with the smallest program that does anything at all, and keep it running. Write down the
# ideas that lose, too: they go into the report.

# %% [markdown]
# Notes: Minute 6. The usual way to fail is to write 200 lines before running any. With five changes
# at once, nobody can tell which one helped. To find waste, click on an ant that looks silly, and
# read the inspector.

# %% [markdown]
# ## The sparring colonies grew like that
#
# | Colony | The waste that it cures | Points against the one before |
# |---|---|---|
# | `drifters` | | |
# | `homers` | Ants forget where the pile was. | 98% |
# | `trailers` | Each must find a pile for itself. | 80% |
# | `racers` | They turn slowly, and get eaten. | 98% |
# | `raiders` | The rival is left in peace. | 83% |
#
# **Ask the room.** Raiders are racers that bite. Will they deliver more than racers?

# %% [markdown]
# Notes: Minute 8. Each pair has played 30 maps from both sides. Take a vote on the question. Some
# say yes, since they win. Others say no, since biting takes time. Both have a point.

# %% [markdown]
# ## Raiders against racers

# %%
antsim.scenario("arena", ant="raiders", rival="racers", seed=1).show()  # still at tick 600

# %% [markdown]
# Notes: Minute 10. The raiders are blue. Zoom in where the two colonies meet, and watch the number
# of ants on each side. Then raise the **Speed**. Blue wins by 329 to 293.

# %% [markdown]
# ## Design for the score that counts
#
# | Mean crumbs on 30 maps | Its own | The racers' |
# |---|---|---|
# | Racers against racers | 572 | 572 |
# | Raiders against racers | 571 | 481 |
#
# Raiders deliver more than their rivals, but no more than they would without biting. They win by
# holding the others down.
#
# Here the score is the **difference**. Choose your measure before you tune anything.

# %% [markdown]
# Notes: Minute 12. A team that had measured only its own crumbs would have thrown this idea away.
# The same holds for a world: decide first which number answers your question.

# %% [markdown]
# ## Was it luck?
#
# **Ask the room.** A colony plays against itself. How far apart will the two scores be?

# %%
twins = antsim.sweep("arena", ant="trailers", rival="trailers", seeds=4, workers=1)
twins[["seed", "blue", "red"]]

# %% [markdown]
# Notes: Minute 14. Most guess ten or twenty crumbs. The gaps are 135, 59, 225 and 102, with the
# same code on a fair map. Whoever happens to find a pile first gets a street, and the lead grows.
# That is how the better colony could lose our first match.

# %% [markdown]
# ## How many matches are enough?
#
# **Ask the room.** Your new colony really wins 60% of its matches against the old one. How many
# must you play before it is almost surely ahead?

# %% [markdown]
# **Answer.** About a hundred. Small improvements are expensive to prove.
#
# | Matches | 1 | 5 | 25 | 101 |
# |---|---|---|---|---|
# | The better colony is ahead | 60% | 68% | 85% | 98% |

# %% [markdown]
# Notes: Minute 16. The usual guess is five or ten. After five, they would throw away a real
# improvement one time in three. These are the odds of a coin that lands heads 60% of the time. The
# advice is to go for the largest waste first, since large gains show quickly.

# %% [markdown]
# ## Sparring, and the tournament
#
# ```python
# matches = spar(NewColony, OldColony, maps=20)
# print(matches["points"].mean())
# ```
#
# - `spar` plays each map from both sides. A win is 1 point, and a draw is half.
# - The tournament has **Swiss rounds**. Nobody drops out, and winners meet winners.
# - Each team plays at least 20 matches, on maps that nobody knows beforehand.
# - The leaderboard has error bars. Neighbours on it can rarely be told apart.

# %% [markdown]
# Notes: Minute 19. Tell them to keep each version under a name of its own, so that the next one has
# something to beat. Ask why the place in the tournament does not count for the mark. Our twins have
# given the answer: too much of it is luck.

# %% [markdown]
# ## Rules are design too
#
# **Ask the room.** How would you cheat?

# %% [markdown]
# **Answer.** An entry may use the Python of the labs. But each ant must get by on its own senses
# and its own memory.
#
# | An entry may | It may not |
# |---|---|
# | Keep anything in its own attributes | Use `global`, or change a list that all ants share |
# | Use `smell` and `mark` | Read or lay the rival's scent |
# | Add methods, functions and classes | Replace what `Ant` has, such as `speed` |

# %% [markdown]
# Notes: Minute 21. Collect ideas for two minutes, and enjoy them. Expect faster ants, a shared map
# of the food, false trails and an endless loop. Ask why a shared list is unfair. It is telepathy,
# and the colony would no longer be made of ants.

# %% [markdown]
# ## Try it

# %%
from antsim.tournament import objection, spar


class Cheat(antsim.Ant):
    team = "The Honest Ants"
    speed = 5

    def step(self):
        self.deposit("trail", 50, 1 - self.colony)


print(objection(Cheat))

# %% [markdown]
# Notes: Minute 24. This one runs too fast, and forges the rival's trail. `objection` lists both,
# and prints nothing for an entry that is fine. Type in one or two of the room's ideas. Tell them to
# call it early, and not on the last evening.

# %% [markdown]
# ## A loop that may never end


# %%
class Ponderer(antsim.Ant):
    def step(self):
        number = self.id + 1
        while number != 1:
            if number % 2 == 1:
                number = 5 * number + 1
            number = number // 2
        self.forward()


# %% [markdown]
# **Ask the room.** Does this loop end? Could `objection` find every loop that does not?

# %% [markdown]
# Notes: Minute 26. Try 3 on the board: 16, 8, 4, 2, 1. Then try 5: 26, 13, 66, 33, 166, 83, 416,
# 208, 104, 52, and 26 again. Most believe that a clever enough checker could always tell.

# %% [markdown]
# ## So the tournament counts

# %%
print(spar(Ponderer, "drifters", maps=1)["forfeit"][0])

# %% [markdown]
# No program can decide for all programs whether they end. That is the **halting problem**.
#
# - In one turn, an ant has a **budget** of 1,000 loop rounds and calls of your functions.
# - A colony that goes over it, or raises an error, **forfeits** that match.
# - It counts rounds and not seconds, so a slow computer gives the same result.

# %% [markdown]
# Notes: Minute 28. Turing proved this in 1936. The tournament does not try to foresee it, and
# simply stops the ant. An ordinary ant uses a small part of the budget. Tell them to look at the
# `forfeit` column whenever they spar.

# %% [markdown]
# ## A world from nothing
#
# Start with a question. Ours is: *how fast does a rumour spread?*
#
# 1. **Who** is there? Those are the kinds.
# 2. What does each one **know**? Those are the attributes.
# 3. What does it **decide**, and what just **happens** to it? Those are `step` and `update`.
# 4. What do **we** want to know? Those are the parameters and the measures.
#
# **Ask the room.** Answer all four, as simply as you can.

# %% [markdown]
# Notes: Minute 30. They will offer friends, liars, phones and teachers. Write it all down under
# "later". Then ask what is the least that could spread a rumour at all: people who walk about, and
# who know it or do not.

# %% [markdown]
# ## Who is there, and what do they do?


# %%
class Person(antsim.Agent):
    knows: antsim.Ruled[bool] = False
    speed, sight, radius = 0.4, 2, 0.8

    def step(self):
        self.turn(self.random(-30, 30))
        self.forward()

    def update(self):
        teller = self.nearest(Person, where=lambda other: other.knows)
        if teller and self.random() < self.world.chattiness:
            self.knows = True


# %% [markdown]
# Notes: Minute 33. Match the code to the first three questions. Walking is a decision, so it is in
# `step`. Hearing a rumour just happens to you, so it is in `update`, and `knows` is `Ruled`. The
# chattiness belongs to the world, which comes next.

# %% [markdown]
# ## What do we want to know?


# %%
class Schoolyard(antsim.World):
    kinds = (Person,)
    size, wrapped = (75, 50), True
    chattiness: float = antsim.parameter(0.2, "the chance to tell, in a tick", 0, 1)

    def setup(self):
        self.add(Person, 150)
        self.add(Person, knows=True)

    def measures(self):
        return {"know": self.column(Person, "knows").sum()}


# %% [markdown]
# **Ask the room.** What shape will the curve of `know` have?

# %% [markdown]
# Notes: Minute 35. There is one parameter and one measure. `column` gives an attribute of every
# person, and the sum counts those who know. Have everybody sketch the curve. Expect straight lines,
# and curves that get steeper for ever.

# %% [markdown]
# ## Let us see who knows

# %%
from antsim import Looks, Oval, Sprite


class PaintedYard(Schoolyard):
    looks = Looks(sprites={Person: Sprite([Oval(0, 0, 2, 2)], tint_by="knows")})


# %% [markdown]
# The world already runs, but everybody looks the same. Now each person is a disc, whose colour
# depends on `knows`.
#
# Make it work first, then make it visible, and only then make it pretty.

# %% [markdown]
# Notes: Minute 37. This is the design loop again: the smallest change that cures the largest
# problem. A world that they cannot read is one in which they will not see their bugs.

# %% [markdown]
# ## The rumour, live

# %%
PaintedYard(seed=1).show()  # still at tick 100

# %% [markdown]
# Notes: Minute 38. Watch the red patch grow, and only then open **Plots**. Compare the curve with
# their sketches. Set **Chattiness** to 1, and press **Reset**. It is hardly any faster. Ask why:
# people still have to meet.

# %% [markdown]
# ## When is a model finished?
#
# The curve is an S: slow while few can tell, and slow again when few are left to hear.
#
# **Ask the room.** What has this model left out, and would that change the answer?

# %% [markdown]
# **Answer.** Nobody forgets, doubts or has friends. A model is finished when it answers its
# question, and not when nothing is left to add.

# %% [markdown]
# Notes: Minute 40. No line of ours mentions an S. A result that you did not put in is what makes a
# world worth building. Go back to the list under "later", and have them pick the one item that they
# would try first.

# %% [markdown]
# ## What the marks are for
#
# | Part | Points | For full points |
# |---|---|---|
# | Entry check | 1 | It passes. |
# | Design | 3 | Three ideas of your own work together. |
# | Code | 2 | Short methods, clear names, and no copies. |
# | Evidence | 3 | A claim, tested on 20 seeds or more, with its uncertainty. |
# | Report | 1 | What worked, what did not, and who did what. |

# %% [markdown]
# Notes: Minute 42. The place in the tournament is not in this table. Its prize is one cent. An idea
# that failed, and was measured well, earns full points for evidence. Give your own rules for the
# size of teams, and the deadline.

# %% [markdown]
# ## Summary
#
# - **Design** in small steps: watch, change one thing, and measure.
# - **Spar** on many maps, because one match is mostly luck.
# - **Fair play** limits what an ant may know, and how long it may think.
# - **A world** starts with a question, and with the least that can answer it.
#
# **In the lab** you form teams, and choose a colony or a world. A world may start from a classic,
# such as an epidemic or a traffic jam. Leave with a plan, and with a first version that passes the
# entry check.

# %% [markdown]
# Notes: Minute 44. A colony can start from the ant that they have grown since lab 01, which the lab
# fetches from their saved notebooks. For a world, the lab lists eleven classics, each with a
# question.
