"""Boids: flocks in three states, a food chain, and load balancing. See docs/worlds/boids.md."""
