# %% [markdown]
# # Another lab

# %%
# HIDDEN SEED: 7
import antsim

legs = 6  # SOLUTION


# %%
@antsim.check("legs", points=0.5)
def _(legs, trial):
    trial.expect(legs == len("insect"), "As many as an insect has.", f"{legs}.", "Count them.")
