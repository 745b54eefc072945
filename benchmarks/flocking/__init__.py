"""Birds flock on a torus, as in JuliaDynamics/ABMFrameworksComparison."""
