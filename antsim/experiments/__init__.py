"""Many runs, and what they show. See docs/modellers/experiments.md."""

from antsim.experiments.plots import plot
from antsim.experiments.summary import summarise
from antsim.experiments.sweeps import sweep

__all__ = ["plot", "summarise", "sweep"]
