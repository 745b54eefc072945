"""Wolves eat sheep and sheep eat grass, as in JuliaDynamics/ABMFrameworksComparison."""
