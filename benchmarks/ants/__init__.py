"""Ants forage along pheromone streets and flee from beetles."""
