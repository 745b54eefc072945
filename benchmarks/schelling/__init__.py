"""Schelling's segregation in random order, on antsim and Mesa."""
