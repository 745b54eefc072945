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
# # Lecture 09: Statecharts, and two ways to model a forest
#
# A volunteer, please. Click the picture: the arrow keys walk, and space shoots. Everyone else: note
# what the player is *doing* at each moment, in one word.

# %%
import antsim
from antsim import Hare, Wolf

antsim.scenario("hunting", by_hand=True, seed=3).show()

# %% [markdown]
# Collect the words on the board: wait, chase, shoot, flee. Draw a box round each, and ask what made
# the player go from one to another. That drawing is a **statechart**.
#
# | Part | Drawn as | In Python |
# |---|---|---|
# | State | A box | A text in a field |
# | Transition | An arrow | An assignment to that field |
# | Guard | The words on the arrow | An `if` |
# | Entry action | `entry:` in the box | A line beside that assignment |
#
# ## From a chart to code
#
# ```
#   ● ──► [ feed ] ── a wolf within 2 cells ──► [ bolt ]  entry: face away, timer = 0
#             ▲───────────── after 3 ticks ────────┘
# ```

# %%
from antsim.models.hunting.behaviours import grazer


class NervousHare(Hare):
    state: str = "feed"
    timer: int = 0

    def step(self):
        if self.state == "feed":
            wolf = self.nearest(Wolf, within=2)
            if wolf:
                self.state, self.timer = "bolt", 0
                self.face_away(wolf)
                self.say("!")
            else:
                grazer(self)
        elif self.state == "bolt":
            self.forward()
            self.timer += 1
            if self.timer == 3:
                self.state = "feed"


antsim.scenario("hunting", hare=NervousHare, seed=1).show()

# %% [markdown]
# **Ask the room:** what goes wrong if we forget to set the timer back to 0?
#
# <details><summary>Answer</summary>
#
# The first flight is fine. In the second, the timer goes on from 3 and never equals 3 again, so the
# hare runs until it starves. Test every state *twice*.
#
# </details>
#
# **Ask the room:** we add the states "drink", "court" and "sleep". A wolf interrupts them all, and
# the hare should then go on where it left off. How many new arrows is that?
#
# <details><summary>Answer</summary>
#
# None, if we draw one box round the four peaceful states. One arrow leaves that box, and one
# returns to its **history**. States inside states are what a statechart adds to a state machine.
#
# </details>
#
# ## A forest without a hunter
#
# **Take a vote:** will the numbers settle, swing, or end at zero? Open **Plots**, and raise the
# **Speed**.

# %%
antsim.scenario("large-forest", seed=2).show()

# %% [markdown]
# ## The same story in two equations
#
# Build the Lotka-Volterra equations with the room, one term at a time.
#
# | What happens | How often |
# |---|---|
# | Hares are born | `BIRTH * hares` |
# | Hares are eaten | `PREDATION * hares * wolves` |
# | Wolves are born | `GAIN * hares * wolves` |
# | Wolves die | `DEATH * wolves` |
#
# **Ask the room:** why a product? (Twice the hares *or* twice the wolves make twice the meetings.)
#
# A computer follows such equations in small steps. Take the births alone, at 5% in a tick. Are 100
# hares at 5% for 100 ticks 600 hares?

# %%
for steps in [1, 10, 100, 1000, 10_000]:
    hares = 100
    for _ in range(steps):
        hares += 100 / steps * 0.05 * hares
    print(f"{steps:6} steps: {hares:6.0f} hares")

# %% [markdown]
# Large steps forget that the young breed too. Make the steps smaller until the answer stops
# changing.
#
# ## Agents against equations

# %%
forest = antsim.scenario("large-forest", seed=1)
forest.run(1000)
rates = forest.plot_fit()

# %% [markdown]
# **Ask the room:** which way does the loop on the right turn? And what do the equations leave out?
#
# <details><summary>Answer</summary>
#
# Anticlockwise: the wolves peak after the hares, by 44 ticks on average (30 seeds). The equations
# know no grass, no luck and no places. They repeat their first swing for ever, while the forest
# forgets its start. In return, they fit on two lines and can be studied with a pencil.
#
# </details>
#
# **In the lab** you build an autopilot from statecharts, and follow the equations yourself.
